// Fills a memory with every kind of record, through the public library alone.

export const SAMPLE_ERROR = {
  feature: 'Checkout',
  exceptionType: 'Error',
  message: 'The cart is full',
  traceback: 'Error: The cart is full\n    at Cart.add (web/cart.ts:36:39)',
  tags: ['cart'],
};

/** One note for each file, folder or table, anchored to it and to its symbols. */
export async function anchorTargets(memory, targets) {
  const placeOf = (target) => target.split('#')[0];
  for (const [index, place] of [...new Set(targets.map(placeOf))].entries()) {
    const anchors = targets.filter((target) => placeOf(target) === place);
    await memory.add({ content: `Anchored note number ${index + 1}`, anchors });
  }
}

/** These are about `web/stock.ts`, which is edited afterwards. */
export async function addNotesThatDrift(memory) {
  const note = (content, symbol) => memory.add({ content, anchors: [`web/stock.ts#${symbol}`] });
  await note('Its code will be edited', 'reorderLevel');
  await note('Its code will be renamed', 'binLabel');
  await note('Its code will be removed', 'countByHand');
  return { toConfirm: await note('Its code will be edited, and it will be confirmed', 'safetyStock') };
}

export async function addNotes(memory) {
  const { add, checkpoints, journal } = memory;
  await add({ content: 'roundCents rounds half up, and `late_fee` does not round', tags: ['Money', 'rounding'] });
  await add({ content: 'Prices include tax: 19 %, "brutto" – 税込 🧾\nSecond line, with a \\', kind: 'decision' });
  await add({ content: 'NewParcel once accepted a negative weight', kind: 'bug' });
  await add({ content: 'I find this class hard to read', personal: true, anchors: ['web/cart.ts#Cart'] });
  await checkpoints.save('The cart works', ['Add coupons', 'Print receipts']);
  await checkpoints.save('Coupons work');
  await journal.recordSession({
    topic: 'Invoices',
    decisions: ['Number invoices without gaps'],
    bugs: ['Totals were off by a cent'],
    relatedPaths: ['billing/invoice.py', 'billing/not_written_yet.py'],
  });
  const session = await journal.startSession({ feature: 'Checkout', description: 'Paying', tags: ['web'] });
  await journal.logEvent(session.id, { kind: 'command', text: 'npm test', source: 'shell', metadata: { exit: 0 } });
  await journal.endSession(session.id, { success: true, summary: 'Paying works' });
  await journal.recordError(SAMPLE_ERROR);
  const error = await journal.recordError(SAMPLE_ERROR);
  await journal.recordFix({ errorEntity: error.name, description: 'Check the size first', code: 'if (full) return;' });
}

export async function addKnowledge({ graph, hierarchy, savedSearches, tags }) {
  const entity = (name, entityType, ...observations) => ({ name, entityType, observations });
  await graph.createEntities([
    { ...entity('Shop', 'system', 'Sells fruit', 'Opens at nine'), tags: ['retail'], importance: 9 },
    { ...entity('Depot', 'service', 'Ships parcels', 'Closes at noon'), description: 'The warehouse', tags: ['old'] },
    entity('Warehouse', 'service', 'Has two docks'),
    { ...entity('Fax gateway', 'service', 'Nobody uses it'), tags: ['retired'] },
    { ...entity('Newsletter', 'service', 'Goes out monthly'), tags: ['paused'] },
    entity('Mistake', 'service', 'Written by accident'),
  ]);
  const snippet = { kind: 'snippet', code: 'SELECT 1;', language: 'sql', tags: ['health'] };
  await graph.addInsights([{ entityName: 'Shop', contents: [snippet, { kind: 'qa', text: 'Sundays? No.' }] }]);
  await graph.createRelations([
    { from: 'Shop', to: 'Depot', relationType: 'uses', confidence: 0.8, source: 'interview' },
    { from: 'Shop', to: 'Depot', relationType: 'owns' },
    { from: 'Warehouse', to: 'Shop', relationType: 'supplies' },
    { from: 'Shop', to: 'Fax gateway', relationType: 'uses' },
    { from: 'Shop', to: 'Mistake', relationType: 'uses' },
  ]);
  await hierarchy.setParent('Depot', 'Shop');
  await tags.addAlias({ alias: 'store', canonical: 'retail', description: 'The American word' });
  await tags.addAlias({ alias: 'typo', canonical: 'retail' });
  await savedSearches.save({ name: 'services', query: 'type:service AND parcels', searchType: 'boolean' });
  await savedSearches.save({ name: 'retail', query: 'fruit', tags: ['store'], description: 'What we sell' });
  await savedSearches.save({ name: 'scratch', query: 'nothing' });
  await savedSearches.countUse('retail');
}

/** What leaves tombstones. It runs after a sync, so that the change files hold both versions of each record. */
export async function changeAndRemove(memory) {
  const { graph, maintenance, savedSearches, tags } = memory;
  await maintenance.merge(['Depot', 'Warehouse']);
  await maintenance.archive({ tags: ['retired', 'paused'] });
  await maintenance.unarchive(['Newsletter']);
  await graph.deleteEntities(['Mistake']);
  await graph.deleteObservations([{ entityName: 'Depot', observations: ['Closes at noon'] }]);
  await graph.deleteRelations([{ from: 'Shop', to: 'Depot', relationType: 'owns' }]);
  await tags.remove('Depot', ['old']);
  await tags.removeAlias('typo');
  await savedSearches.delete('scratch');
  const [rewritten, forgotten] = [await memory.add({ content: 'A draft' }), await memory.add({ content: 'Wrong' })];
  await memory.sync();
  await memory.update(rewritten.id, { content: 'A draft, rewritten', tags: ['final'] });
  await memory.forget(forgotten.id);
}

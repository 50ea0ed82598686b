// Whether today's facts still hold all of a release's. Both sides are compared with every named type spelled out, so
// it makes no difference which types have a name.
import { fact, PRESENT, parseFact } from './facts.mjs';

const STEP = /\.[^.[(<?\s]+\??|\([^)]+\)\??|\[\w*\]|\(\) ->| ->| await|<\d>/g;

const plain = (place) => place.replaceAll('?', '');

/** Each parameter turns the direction round: a callback's own parameters are given to the caller's code. */
const isInput = (place) => (place.match(/\([^)]+\)/g) ?? []).length % 2 === 1;

/** Reads a report. The result's `spell` turns one of its lines into facts that name no exported type. */
function read(lines) {
  const facts = lines.map(parseFact);
  const definitions = new Map();
  for (const { place, value } of facts) {
    const name = /^@cograph\/core exports (\w+)$/.exec(place)?.[1];
    if (name && value === 'type') definitions.set(name, []);
  }
  const rootOf = (place) => /^\w*/.exec(place)[0];
  for (const { place, value } of facts) {
    definitions.get(rootOf(place))?.push({ rest: place.slice(rootOf(place).length), value });
  }
  function spell({ place, value }, trail = [rootOf(place)]) {
    if (!definitions.has(value)) return [{ place, value }];
    if (trail.includes(value)) return [{ place, value: 'recursive' }];
    return definitions
      .get(value)
      .flatMap((inner) => spell({ place: place + inner.rest, value: inner.value }, [...trail, value]));
  }
  const spelled = facts.flatMap((one) => spell(one));
  return { spell, spelled, isType: (place) => definitions.has(rootOf(place)) };
}

/** Every place that the facts pass through, with the place that holds it, and whether it may be left out. */
function slotsOf(facts) {
  const slots = new Map();
  for (const { place } of facts) {
    for (const { 0: step, index } of place.matchAll(STEP)) {
      const parent = plain(place.slice(0, index));
      const key = parent + plain(step);
      const isOptional = step.endsWith('?') || slots.get(key)?.isOptional === true;
      slots.set(key, { parent, isOptional, canBeOptional: /^(\.|\([^)])/.test(step) });
    }
  }
  return slots;
}

function goneLines(releasedLines, currentLines, released, current) {
  const kept = new Set(currentLines.map((line) => plain(line)));
  const held = new Set(current.spelled.map(({ place, value }) => fact(plain(place), value)));
  const places = new Set([...slotsOf(current.spelled).keys(), ...current.spelled.map(({ place }) => plain(place))]);
  const holds = ({ place, value }) =>
    [PRESENT, 'object', 'unknown', 'recursive'].includes(value)
      ? places.has(plain(place))
      : held.has(fact(plain(place), value));
  // A line that is still there is not spelled out: a key that its type has lost is reported once, under that type.
  return releasedLines.filter((line) => !kept.has(plain(line)) && !released.spell(parseFact(line)).every(holds));
}

/** A caller may go on leaving out what it left out, and may go on counting on what it was always given. */
function presenceProblems(released, current) {
  // A type says nothing of its direction. That shows where a function takes it or gives it.
  const slotsInUse = ({ spelled, isType }) => slotsOf(spelled.filter(({ place }) => !isType(place)));
  const [before, after] = [slotsInUse(released), slotsInUse(current)];
  const hadKeys = new Set([...before.values()].map(({ parent }) => parent));
  for (const { place, value } of released.spelled) if (['object', 'command'].includes(value)) hadKeys.add(plain(place));
  return [...after].flatMap(([place, { parent, isOptional, canBeOptional }]) => {
    const old = before.get(place);
    if (!canBeOptional) return [];
    if (!isInput(place))
      return old && !old.isOptional && isOptional ? [`${place} was always given, and is optional`] : [];
    const couldBeLeftOut = old ? old.isOptional : hadKeys.has(parent);
    return couldBeLeftOut && !isOptional ? [`${place} could be left out, and is required`] : [];
  });
}

/** What would break a program that was written against the release. */
export function brokenPromises(releasedLines, currentLines) {
  const [released, current] = [read(releasedLines), read(currentLines)];
  return [
    ...goneLines(releasedLines, currentLines, released, current).map((line) => `gone: ${line}`),
    ...presenceProblems(released, current),
  ];
}

/** When to use the blast server's tools. */
export const IMPACT_INSTRUCTIONS = `Impact (server blastradius). Every answer describes the working tree as it is now; there is no need to index.
- Before editing a file or a symbol, call analyze_impact: it gives the dependents, the tests that reach it and the risk.
- Before changing a signature, call find_callers. Before changing a database table, call table_usage. Before changing an HTTP route, call list_routes.
- After editing, call analyze_diff and run the test commands that it lists.
- An answer marked INCOMPLETE has users that the graph cannot see: check its unknowns yourself.`;

/** When to use the context server's tools. */
export const CONTEXT_INSTRUCTIONS = `Search and memory (server contextgraph).
- Begin a task with start_task: it gives the code for it and what is already known. To resume work, call get_checkpoint.
- Find code by what it does with search_context; read a whole result with expand_chunk.
- Search before creating: recall or search_nodes first, then save_learning or create_entities. Correct a wrong or stale memory with update_learning.
- Save what the code does not show: decisions with their reasons (save_learning, graph_record_session), errors (record_error) and what fixed them (record_fix).
- Name relations in the active voice: "Checkout calls PaymentService", not "is called by".
- Before stopping with work unfinished, call save_checkpoint.`;

/** The snippet for an agent's instruction file. Each server sends its own half. */
export const AGENT_INSTRUCTIONS = `## cograph\n\n${IMPACT_INSTRUCTIONS}\n\n${CONTEXT_INSTRUCTIONS}`;

/** The toolset that does the same with few tools and short answers. */
export const LEAN = 'lean';

export const LEAN_IMPACT_INSTRUCTIONS = `Impact (server blastradius). Every answer describes the working tree as it is now; there is no need to index.
- For a rename, a new signature or a removal, call callers with all the names at once: it shows each line, so no file need be opened.
- Before a larger edit, call impact. For a database table or column call tables, for an HTTP route routes, and for dead code unused.
- After editing, call diff: mend what it lists as broken, and run its test commands.
- An answer marked INCOMPLETE has users that the graph cannot see: check its unknowns yourself.`;

export const LEAN_CONTEXT_INSTRUCTIONS = `Search and memory (server contextgraph).
- When a task names no code, begin with search, giving it the whole task or bug report. Call read for functions in place of whole files.
- Save what the code does not show with remember. Correct a wrong or stale note with revise.
- Before stopping with work unfinished, call checkpoint. To resume, call notes with no query.`;

export const LEAN_AGENT_INSTRUCTIONS = `## cograph\n\n${LEAN_IMPACT_INSTRUCTIONS}\n\n${LEAN_CONTEXT_INSTRUCTIONS}`;

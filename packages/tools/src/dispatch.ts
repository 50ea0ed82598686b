export { type CallOutcome, type DispatchOptions, dispatch } from './dispatch/call.js';
export { type Inventory, type Selection, selectTools } from './dispatch/inventory.js';
export { describeTool, type JsonSchema, type ToolListing } from './dispatch/listing.js';

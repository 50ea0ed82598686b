const PAGE_BITS = 9;
const IN_PAGE = (1 << PAGE_BITS) - 1;
const BLANK = new Int32Array(1 << PAGE_BITS);

/** An integer for each node, zero until it is set. It takes room only around the nodes that a walk has come to. */
export class NodeNumbers {
  private readonly pages: Int32Array[];
  bytes = 0;

  constructor(nodeCount: number) {
    this.pages = new Array<Int32Array>((nodeCount >> PAGE_BITS) + 1).fill(BLANK);
  }

  get(node: number): number {
    return (this.pages[node >> PAGE_BITS] as Int32Array)[node & IN_PAGE] as number;
  }

  set(node: number, value: number): void {
    let page = this.pages[node >> PAGE_BITS] as Int32Array;
    if (page === BLANK) {
      page = new Int32Array(BLANK.length);
      this.pages[node >> PAGE_BITS] = page;
      this.bytes += page.byteLength;
    }
    page[node & IN_PAGE] = value;
  }
}

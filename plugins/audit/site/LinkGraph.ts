export interface Node {
  /** How many other pages link to this one. */
  inlinks: number;
  /** The last page that was counted, so that its further links are not. */
  lastFrom: Node | undefined;
  out: Node[];
  clicks: number | null;
}

/** Which page a visitor can reach from which. */
export class LinkGraph {
  readonly #nodes = new Map<string, Node>();

  /** All links of one page must be added together. */
  add(from: Node, targets: Node[]): void {
    const out = [...from.out];
    // A duplicate of the page may have had the same links.
    for (const known of out) known.lastFrom = from;
    for (const to of targets) {
      if (to === from || to.lastFrom === from) continue;
      to.lastFrom = from;
      to.inlinks++;
      out.push(to);
    }
    // A copy has no spare room.
    from.out = out.slice();
  }

  /** Call after the last link. */
  countClicks(starts: Iterable<string>): void {
    const reached = Array.from(starts, (url) => this.nodeOf(url));
    for (const node of reached) node.clicks = 0;
    for (const { out, clicks } of reached) {
      for (const next of out) {
        if (next.clicks !== null) continue;
        next.clicks = (clicks as number) + 1;
        reached.push(next);
      }
    }
  }

  inlinksOf(url: string): number {
    return this.#nodes.get(url)?.inlinks ?? 0;
  }

  /** The fewest clicks from a starting point; null if no links lead there. */
  clicksTo(url: string): number | null {
    return this.#nodes.get(url)?.clicks ?? null;
  }

  nodeOf(url: string): Node {
    let node = this.#nodes.get(url);
    if (!node) {
      node = { inlinks: 0, lastFrom: undefined, out: [], clicks: null };
      this.#nodes.set(url, node);
    }
    return node;
  }
}

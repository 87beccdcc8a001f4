import type { Snapshot } from '../../model/log.js';
import { forgetMemo, saveMemoHead, saveMemoPage, type MemoHead, type MemoPage } from '../../persistence/log/memos.js';
import type { Workspace } from '../../writing/workspace.js';

const PAGE_WORDS = 2 ** 16;

/** Adds pages to a dimension's memo. */
export class MemoWriter {
  private readonly full: MemoPage[] = [];
  private words = new Int32Array(PAGE_WORDS);
  private length = 0;

  /** `head` is the memo so far, and is kept up to date. */
  constructor(
    private readonly workspace: Workspace,
    private readonly head: MemoHead,
  ) {}

  static async anew(workspace: Workspace, { id, chain }: Snapshot, context: string): Promise<MemoWriter> {
    await forgetMemo(workspace.transaction, workspace.dimension, chain);
    return new MemoWriter(workspace, { chain, snapshot: id, context, entries: 0, pages: 0 });
  }

  get hasFullPage(): boolean {
    return this.full.length > 0;
  }

  add(entry: Int32Array): void {
    if (this.length + entry.length > PAGE_WORDS) this.endPage();
    for (const word of entry) this.words[this.length++] = word;
    this.head.entries++;
  }

  drop(positions: readonly number[]): void {
    if (positions.length > 0) this.full.push({ isDrops: true, bytes: Buffer.from(Int32Array.from(positions).buffer) });
  }

  /** Sends the pages that are full. */
  flush(): Promise<unknown> {
    const { transaction, dimension } = this.workspace;
    return Promise.all(
      this.full.splice(0).map((page) => saveMemoPage(transaction, dimension, this.head.chain, this.head.pages++, page)),
    );
  }

  async finish(): Promise<void> {
    if (this.length > 0) this.endPage();
    await this.flush();
    await saveMemoHead(this.workspace.transaction, this.workspace.dimension, this.head);
  }

  private endPage(): void {
    this.full.push({ isDrops: false, bytes: Buffer.from(this.words.buffer, 0, 4 * this.length) });
    this.words = new Int32Array(PAGE_WORDS);
    this.length = 0;
  }
}

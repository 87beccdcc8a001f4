import { open, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Failure } from '../failure.js';

/** Spark and Hive pass over names that start with `_` or a dot. */
const STATE_FILE = '_cursor.json';
const PUBLISHED = /^(\d+)\.parquet$/;
const START_ANEW = 'Publish to a new or empty folder, which starts with all rows.';

interface State {
  dimension: string;
  cursor?: string;
  /** The last file's number. It is kept here, since readers may remove the files that they have read. */
  file: number;
}

const padded = (number: number) => String(number).padStart(8, '0');
const fileName = (number: number) => `${padded(number)}.parquet`;
const readyName = (number: number) => `.${padded(number)}.ready`;

/**
 * A folder of numbered files and the cursor after the last. A new file is put there under a hidden name, the cursor is
 * moved, and then the file is shown. A run that was killed before the second step leaves nothing that counts, and one
 * that was killed after it is finished by the next. So each number is shown once, whole, and never changes.
 */
export class PublishedFolder {
  /** `drafts` is the private folder of the run's claim. */
  static async open(path: string, dimension: string, drafts: string): Promise<PublishedFolder> {
    const names = await readdir(path);
    const state = names.includes(STATE_FILE) ? await readState(join(path, STATE_FILE)) : { dimension, file: 0 };
    if (state.dimension !== dimension) {
      throw new Failure({
        detail: `${path} holds the files of ${state.dimension}, not of ${dimension}.`,
        hint: 'Give each dimension a folder of its own.',
      });
    }
    const stranger = names.find((name) => Number(PUBLISHED.exec(name)?.[1]) > state.file);
    if (stranger)
      throw new Failure({
        detail: `${path} has ${stranger}, but no ${STATE_FILE} that goes with it.`,
        hint: START_ANEW,
      });
    const folder = new PublishedFolder(path, drafts, state);
    if (names.includes(readyName(state.file))) await folder.show();
    // It may hold values that have since been erased.
    await rm(join(path, readyName(state.file + 1)), { force: true });
    return folder;
  }

  /** The files that this run has shown. */
  readonly shown: string[] = [];

  private constructor(
    private readonly path: string,
    private readonly drafts: string,
    private state: State,
  ) {}

  get cursor(): string | undefined {
    return this.state.cursor;
  }

  async add(content: AsyncIterable<string | Buffer>, cursor: string): Promise<void> {
    const file = this.state.file + 1;
    await this.put(readyName(file), content);
    await this.save({ ...this.state, cursor, file });
    await this.show();
  }

  /** For a run that found no changed row. */
  async skipTo(cursor: string): Promise<void> {
    if (cursor !== this.state.cursor) await this.save({ ...this.state, cursor });
  }

  private async save(state: State): Promise<void> {
    await this.put(STATE_FILE, `${JSON.stringify(state)}\n`);
    this.state = state;
  }

  private async put(name: string, content: string | AsyncIterable<string | Buffer>): Promise<void> {
    const draft = join(this.drafts, name);
    await writeFile(draft, content);
    await flush(draft);
    await this.move(draft, name);
  }

  private async show(): Promise<void> {
    await this.move(join(this.path, readyName(this.state.file)), fileName(this.state.file));
    this.shown.push(fileName(this.state.file));
  }

  private async move(from: string, name: string): Promise<void> {
    await rename(from, join(this.path, name));
    // Windows and some mounts cannot flush a folder.
    await flush(this.path, 'r').catch(() => undefined);
  }
}

/** So that the steps keep their order through a loss of power. */
async function flush(path: string, flags = 'r+'): Promise<void> {
  const file = await open(path, flags);
  await file.sync().finally(() => file.close());
}

async function readState(path: string): Promise<State> {
  const text = await readFile(path, 'utf8');
  try {
    const { dimension, cursor, file } = JSON.parse(text) as State;
    if (typeof dimension === 'string' && typeof cursor === 'string' && Number.isSafeInteger(file) && file >= 0)
      return { dimension, cursor, file };
  } catch {
    // It is reported below, as one of another shape is.
  }
  throw new Failure({ detail: `${path} is damaged.`, hint: START_ANEW });
}

import type { Page } from '../model/page.js';
import { stringifyJson } from '../values/json.js';
import { parseAnswer, printJson, type Call } from './command.js';
import { Table, type Cells } from './table.js';
import { inert, note, print, write } from './terminal.js';

const PAGE_SIZE = '2000';

/** A feed's page says where to go on from. */
type ListPage<T> = Page<T> & { cursor?: string };

/** One page under `--limit`, and otherwise all. */
export async function* pagesOf<T>({ api, request }: Call): AsyncIterable<ListPage<T>> {
  const { limit } = request.query;
  let after = request.query.after;
  do {
    const query = { ...request.query, limit: limit ?? PAGE_SIZE, after };
    const page = parseAnswer<ListPage<T>>(await api.text({ ...request, query }));
    yield page;
    after = page.next ?? undefined;
  } while (after && limit === undefined);
}

/** Prints the pages as the one answer that the API would give if a page had no limit. */
async function printAsOnePage(pages: AsyncIterable<ListPage<unknown>>): Promise<void> {
  let opening = '{"items":[';
  let separator = '';
  let ending = {};
  for await (const { items, ...rest } of pages) {
    await write(opening + (items.length > 0 ? separator + inert(stringifyJson(items).slice(1, -1)) : ''));
    if (items.length > 0) separator = ',';
    opening = '';
    ending = rest;
  }
  await printJson(`],${stringifyJson(ending).slice(1)}`);
}

/** Prints a list of the API a page at a time, so that its length does not matter. */
export async function printList<T>(call: Call, whenEmpty: string, rowsOf: (item: T) => Cells[]): Promise<void> {
  if (call.flags.json) return printAsOnePage(pagesOf(call));

  const table = new Table();
  let last: ListPage<T> | undefined;
  for await (const page of pagesOf<T>(call)) {
    if (!last && page.items.length === 0) note(whenEmpty);
    await print(table.lines(page.items.flatMap(rowsOf)));
    last = page;
  }
  if (last?.next) note(`There is more: add --after ${last.next}`);
  else if (last?.cursor) note(`For later ones, add --after ${last.cursor}`);
}

import { postJson, request, type RequestOptions } from '../../api/request';
import type { Change, Dimension, Found, Page, Version } from '../../api/types';
import { dimensionUrl } from '../../navigation/paths';

export interface ListedChange extends Change {
  /** The row as the batch left it, where that is recorded. */
  version: Version | null;
  /** Whether it deleted its member, by a mark or by an end that nothing follows. */
  deletes?: boolean;
}

/** Fetches a page of a batch's changes. What follows a version may be on another page, so a lookup is asked. */
export const changesFetcher =
  (dimension: Dimension, batch: string) =>
  async (url: string, options: RequestOptions): Promise<Page<ListedChange>> => {
    const { name, businessKey, columns } = dimension;
    const { items, next } = await request<Page<ListedChange>>(url, options);
    const cut = items.filter((change) => isCutShort(dimension, change));
    const lookups = cut.map(({ key, version }) => ({
      key: businessKey.map((part) => key[part.name]),
      at: version?.validTo,
    }));
    const asking = { lookups, knownAfter: batch };
    const found = cut.length
      ? await postJson<{ results: Found[] }>(dimensionUrl(name, 'lookup'), asking, options)
      : null;
    const gone = cut.filter((_, i) => found?.results[i]?.status === 'deleted' && !found.results[i].resolvedTo);
    const isMarked = ({ changed }: Change) => columns.deleted !== null && changed?.[columns.deleted]?.after === true;
    return { items: items.map((each) => ({ ...each, deletes: gone.includes(each) || isMarked(each) })), next };
  };

function isCutShort({ columns }: Dimension, { changed, version }: ListedChange): boolean {
  const before = changed?.[columns.validTo]?.before;
  if (before === undefined || !version?.validTo) return false;
  return typeof before !== 'string' || Date.parse(version.validTo) <= Date.parse(before);
}

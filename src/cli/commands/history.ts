import type { ShownDifference } from '../../history/show-difference.js';
import type { ShownVersion } from '../../history/show-version.js';
import { answer, type ClientCommand, Parameter, withRequest } from '../command.js';
import { downloadExport } from '../download.js';
import type { Format } from '../formats.js';
import { asKnown, outputOptions, paging, repeated } from '../options.js';
import { printList } from '../pages.js';
import { type Cells, cellText, tableOf } from '../table.js';
import { type Fields, keyText, timeText } from '../wording.js';

const MARKS = ['current', 'deleted', 'inferred', 'retired'] as const;
const DIFF_FORMATS = ['csv', 'ndjson', 'xlsx'] as const;
const EXPORT_FORMATS = [...DIFF_FORMATS, 'parquet'] as const;

function versionCells(version: ShownVersion): Cells {
  return [
    ['surrogate key', version.surrogateKey],
    ['version', version.version],
    ['valid from', timeText(version.validFrom)],
    ['valid to', timeText(version.validTo)],
    ['state', MARKS.filter((mark) => version[mark]).join(', ')],
    ...Object.entries(version.attributes),
  ];
}

/** One row for each attribute that differs. */
function differenceRows({ key, change, before, after }: ShownDifference): Cells[] {
  const differing = Object.entries(before && after ? after.attributes : {})
    .map(([attribute, value]) => ({ attribute, before: before?.attributes[attribute], after: value }))
    .filter((values) => cellText(values.before) !== cellText(values.after));
  return (differing.length > 0 ? differing : [{ attribute: null, before: null, after: null }]).map((values) =>
    Object.entries({ key: keyText(key), change, ...values }),
  );
}

const retired = new Parameter('--retired', 'add retired versions');
const seen = new Parameter('--seen', 'count a member only from its first live state, and leave out placeholders');
const omit = new Parameter('--omit <column>', 'leave out an attribute (repeat for several)').argParser(repeated);

const exportOptions = (formats: readonly Format[], ...conflicts: string[]) => [
  new Parameter('--raw', 'in CSV, leave alone text that a spreadsheet would run as a formula'),
  ...outputOptions(formats, '--format').map((option) => option.conflicts(conflicts)),
];

const versionFilters = [
  new Parameter('--at <time>', 'only the versions that cover this time'),
  new Parameter('--current', 'only the current versions'),
  new Parameter('--inferred [boolean]', 'only placeholders, or with false none'),
  new Parameter('--deleted [boolean]', 'only versions marked deleted, or with false none'),
  new Parameter('--search <text>', 'only versions whose key or attributes hold this text'),
  seen,
  retired,
  ...asKnown,
];

const history: ClientCommand = {
  usage: 'history <dimension> <key...>',
  summary: "print a member's versions",
  route: 'GET /v1/dimensions/{name}/history',
  options: [retired, ...asKnown, new Parameter('--linked', 'add the members that merges join with it'), ...paging],
  run: (call) =>
    printList<ShownVersion>(withRequest(call, { query: { key: call.rest } }), 'No member has that key.', (version) => [
      [...(call.request.query.linked ? Object.entries(version.key) : []), ...versionCells(version)],
    ]),
};

const lookup: ClientCommand = {
  usage: 'lookup <dimension> <key...>',
  summary: "find a member's surrogate key at a time",
  route: 'GET /v1/dimensions/{name}/lookup',
  options: [
    new Parameter('--at <time>', 'the time (default: the current version)'),
    new Parameter('--include <attributes>', 'attributes to show, separated by commas'),
    new Parameter('--fallback <rule>', 'where no version covers the time').choices(['unknown', 'nearest', 'fail']),
    ...asKnown,
  ],
  run: (call) =>
    answer<{ status: string; surrogateKey: string | null; resolvedTo?: Fields; attributes?: Fields | null }>(
      withRequest(call, { query: { key: call.rest } }),
      ({ status, surrogateKey, resolvedTo, attributes }) =>
        tableOf([
          [
            ['status', status],
            ['surrogate key', surrogateKey],
            ...Object.entries(resolvedTo ? { 'resolved to': keyText(resolvedTo) } : {}),
            ...Object.entries(attributes ?? {}),
          ],
        ]),
    ),
};

const versions: ClientCommand = {
  usage: 'versions <dimension>',
  summary: 'print the table, whole or as of a time',
  route: 'GET /v1/dimensions/{name}/versions',
  options: [...versionFilters, omit, ...paging],
  run: (call) =>
    printList<ShownVersion>(call, 'There are no such versions.', (version) => [
      [...Object.entries(version.key), ...versionCells(version)],
    ]),
};

const exportVersions: ClientCommand = {
  usage: 'export <dimension>',
  summary: 'write the table as CSV, NDJSON, Parquet or a workbook',
  route: versions.route,
  options: [...versionFilters, omit, ...exportOptions(EXPORT_FORMATS, 'json')],
  run: (call) => (call.flags.json ? versions.run(call) : downloadExport(call, EXPORT_FORMATS)),
};

const diff: ClientCommand = {
  usage: 'diff <dimension>',
  summary: 'list the members that were added, removed or changed between two times',
  route: 'GET /v1/dimensions/{name}/diff',
  options: [
    new Parameter('--from <time>', 'the earlier time').makeOptionMandatory(),
    new Parameter('--to <time>', 'the later time (default: the current versions)'),
    seen,
    omit,
    ...asKnown,
    ...paging,
    ...exportOptions(DIFF_FORMATS, 'json', 'limit', 'after'),
  ],
  run: (call) =>
    call.flags.output || call.flags.format
      ? downloadExport(call, DIFF_FORMATS)
      : printList(call, 'Nothing differs.', differenceRows),
};

export const HISTORY_COMMANDS = [history, lookup, versions, exportVersions, diff];

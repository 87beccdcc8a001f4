import { CONTROLS, isControl, percentOf, type ControlName } from './controls';

/** A piece of a message: words, a control that it names, or a name from a definition that has no control. */
export type Part = string | { control: ControlName } | { code: string };

/** What the service tells a program to do, and what that is in the console. */
export const REMEDIES: [RegExp, string][] = [
  [/name its charset, as in .*/, 'set `charset`.'],
  [/(?<=check )the charset|the charset of Content-Type/, '`charset`'],
  [/,? and send all of it, as binary .*/, ', and check that the ending of its name fits its format.'],
  [/(?<=without a password) and send it as .*/, '. End the name of a CSV file in .csv.'],
  [/Send a JSON array as Content-Type: application\/json/, 'End the name of a JSON array in .json'],
  [/A column's `source` says/, "A column's options say"],
  [/ \(GET versions as CSV with raw=true\)/, ' on the command line'],
  [/(?<=the facts(?: as a file)?) (?:to|with) POST \S+resolve/, ' through `dimkeeper resolve`'],
  [/(?<=column's )(scale|precision)\b/, '`$1`'],
  [/`knownAfter` is /, 'The address asks for what was known after batch '],
  [/See what it would do now with dryRun=true\..*/, 'Preview it again.'],
  [/, and ifLastBatch is /, ', and its preview was made after batch '],
  [/leave out Content-Encoding/, 'take .gz off its name'],
  [/Send one object to a line as Content-Type.*/, 'End the name of a file with one object to a line in .ndjson.'],
  [/Correct it there\. If it is YAML.*/, 'Correct it there.'],
  [/(?<=`quote`) to the double quote \(%22 in a URL\)/, ' to "\\""'],
  [/(?<=the rows) in `errors`/, ' above'],
  [/See what changes with dryRun=true\. If it is right,/, 'To preview what changes,'],
  [/(?<=Choose another) with `key`/, ' under `scd`'],
  [/(?<=feeds the column) in the column's "source"/, " in that column's options, in the definition"],
  [/which `corrections` lists/, "which the member's page lists"],
  [/Keep it with `discontinued: true`.*/, 'Keep it, and set its `scd` to “Leave it out”.'],
  [/\b[Ss]end (?:it with )?(seal|rebuild)=true/g, 'set `past` to "$1"'],
  [/Follow it at GET \S+/, 'Follow it under Batches.'],
  [/Only a queued or running batch can be cancelled\. .*/, 'It can be reverted if it was applied.'],
  [/List them with GET \/v1\/dimensions, .*/, 'Check its name in the list of dimensions.'],
  [/List a dimension's batches with GET .*/, 'Look for it under the Batches of its dimension.'],
  [/POST \/v1\/dimensions\/\{name\}\/(seal|unseal)/, 'the command `dimkeeper $1`'],
  [/Choose another `table\.name` .*/, 'Choose another name.'],
  [/Take one that has an appliedAt .*|Use knownAt=.*/, 'Choose another batch under “As known”.'],
  [/Pass the cursor of the page before.*/, 'Open the list again from its first page.'],
  [/`after` is not a cursor of this list/, 'The address names no page of this list'],
  [/(?<=Give )`at`/, 'the time'],
  [/ In a URL, write the plus sign .*/, ''],
  [/Rebuild without that change first, and then send it with/, 'Make any other change first, and then this one with'],
  [/Leave one of them out, or revert/, 'Choose another key, or revert'],
  [/(?<=If it writes them )as \\*"/, 'with a backslash before them'],
];

/** The places that messages name, in a definition or a request. */
const PLACES: [RegExp, (...parts: string[]) => string][] = [
  [/(?<=")\.(\w+)(?= changes from)/g, (_, property) => `: \`${property}\``],
  [/^businessKey is \[\].*/, () => 'No column has the `scd` “Part of the key”.'],
  [/^merges\[0\](\.\w+)?/, () => 'The merge'],
  [/ \(merges\[0\]\)/, () => ''],
  [
    /\b(attributes|businessKey)\[(\d+)\](?:\.(\w+))?/g,
    (_, list, place, property) =>
      `${list === 'attributes' ? 'attribute' : 'key part'} ${Number(place) + 1}${property ? `'s \`${property}\`` : ''}`,
  ],
  [/(?<=^|\. )(set|attribute|key part) /g, (words) => words[0]!.toUpperCase() + words.slice(1)],
];

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const VALUE = String.raw`${QUOTED}|\d+(?:\.\d+)?|(?<==)\w+`;
// A parameter stands in backticks, before `=`, or in camel case. Users' own text is in quotes, and is passed over.
const NAME = String.raw`\x60(?<ticked>[^\x60]+)\x60|\b(?<bare>(?:[a-z]+\.)?[a-z]+[A-Z]\w*|(?:history|columns)\.\w+|[a-z]+(?==\w))`;
const SETTING = String.raw`(?<verb>=| to | is | changes from )(?<values>(?:${VALUE})(?:(?:,? or |, | to )(?:${VALUE}))*)`;
const MENTION = new RegExp(`${QUOTED}|(?:${NAME})(?:${SETTING})?`, 'g');

/** Turns a message of the API into one about the console's controls. */
export function plainWords(message: string): Part[] {
  const reworded = REMEDIES.reduce((each, [wording, plain]) => outsideQuotes(each, wording, plain), message);
  const text = PLACES.reduce((each, [place, plain]) => outsideQuotes(each, place, plain), reworded);
  const parts: Part[] = [];
  let done = 0;
  for (const { 0: whole, index, groups } of text.matchAll(MENTION)) {
    const { ticked, bare, verb = '', values = '' } = groups ?? {};
    const control = (ticked ?? bare ?? '').replace(/^(source|history)\./, '');
    if (!isControl(control) && ticked === undefined && !bare?.includes('.')) continue;
    const before = text.slice(done, index);
    const link = verb !== '=' ? verb : /set $/i.test(before) ? ' to ' : ' set to ';
    if (isControl(control)) parts.push(before, { control }, link + valuesOf(control, values));
    else parts.push(before, { code: control }, verb + values);
    done = index + whole.length;
  }
  return [...parts, text.slice(done)].filter((part) => part !== '');
}

/** Replaces the matches that do not start within quotes, where the text is a user's. */
function outsideQuotes(text: string, pattern: RegExp, plain: string | ((...parts: string[]) => string)): string {
  const quotes = [...text.matchAll(new RegExp(QUOTED, 'g'))];
  const isQuoted = (at: number) => quotes.some(({ 0: { length }, index }) => index < at && at < index + length);
  const starts = [...text.matchAll(new RegExp(pattern, 'g'))].map(({ index }) => index).filter((at) => !isQuoted(at));
  return starts.reduceRight((each, lastIndex) => {
    const here = Object.assign(new RegExp(pattern, 'y'), { lastIndex });
    return each.replace(here, plain as string);
  }, text);
}

function valuesOf(control: ControlName, values: string): string {
  const { options, percent } = CONTROLS[control];
  return values.replace(new RegExp(`${VALUE}|^\\w+`, 'g'), (value) => {
    if (percent) return String(percentOf(Number(value)));
    const option = options?.[value.replace(/^"|"$|\\/g, '')];
    return typeof option === 'string' ? `“${option}”` : value;
  });
}

export function controlsNamedIn(messages: string[]): ControlName[] {
  return messages
    .flatMap(plainWords)
    .flatMap((part) => (typeof part === 'object' && 'control' in part ? part.control : []));
}

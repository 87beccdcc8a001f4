import type { ClientCommand } from './command.js';

const ROUTE = /\b(GET|PUT|POST|DELETE) (\/v1\/[\w/{}-]*[\w}])/g;
/** Quoted text is matched only to be passed over: it is the user's. */
const PARAMETER = /"(?:[^"\\]|\\.)*"|`([a-z]\w*)`|(?<![\w.-])([a-z]\w*)(?:=([\w.,:-]*\w|[.,;|]))?/g;

/** What the API says to set in a header, the command line takes as a flag or a variable. */
const HEADERS: [RegExp, string][] = [
  [/(?:the )?(?:header )?["`]?Authorization: Bearer [<\w>]+["`]?/g, 'DIMKEEPER_API_KEY'],
  [/\bIdempotency-Key\b/g, '--idempotency-key'],
  [/\bPrefer: respond-async\b/g, '--async'],
];

function commandFor(method: string, path: string, commands: readonly ClientCommand[]): string | undefined {
  for (const { route, usage } of commands) {
    const match = new RegExp(`^${route.replace(/\{\w+\}/g, '([^/]+)')}$`).exec(`${method} ${path}`);
    if (match) return ['dimkeeper', usage.split(' ')[0], ...match.slice(1).filter((part) => part[0] !== '{')].join(' ');
  }
  return undefined;
}

/** Rewords the API's advice for the command line: its routes become commands, and its parameters flags. */
export function inCommandLineTerms(advice: string, command: ClientCommand, all: readonly ClientCommand[]): string {
  const flags = new Map(command.options?.map((option) => [option.attributeName(), option]));
  const withFlags = advice.replace(PARAMETER, (match, ticked?: string, name?: string, value?: string) => {
    const flag = flags.get(ticked ?? name ?? '');
    // A bare word in lower case, such as "sheet" or "label", is most likely just that word.
    if (!flag?.long || (name && value === undefined && name === name.toLowerCase())) return match;
    return value === undefined || flag.isBoolean() ? flag.long : `${flag.long} ${value}`;
  });
  return HEADERS.reduce(
    (text, [header, instead]) => text.replace(header, instead),
    withFlags.replace(ROUTE, (match, method: string, path: string) => commandFor(method, path, all) ?? match),
  );
}

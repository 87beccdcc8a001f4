import type { GraphiQLProps } from 'graphiql';
import { parseTree, type Node } from 'jsonc-parser';
import { authorization } from '../api/api-key';
import { parseJson } from '../api/json';
import { foreignAnswer } from '../api/problem';
import { refresh } from '../api/use-resource';

type Transport = NonNullable<GraphiQLProps['transport']>;

const URL = '/graphql';

/** Reads the variables pane, which allows comments and trailing commas, and keeps every digit. */
function exactVariables(text: string): unknown {
  function valueOf({ type, offset, length, children = [] }: Node): unknown {
    if (type === 'object') return Object.fromEntries(children.map(valueOf) as [string, unknown][]);
    if (type === 'array' || type === 'property') return children.map(valueOf);
    return parseJson(text.slice(offset, offset + length));
  }
  const tree = parseTree(text, [], { allowTrailingComma: true });
  return tree && valueOf(tree);
}

/** GraphiQL's own transport rounds numbers, and so does GraphiQL with variables. So those are read again from their text. */
export function exactTransport(variablesText: () => string): Transport {
  return {
    url: URL,
    method: 'POST',
    supportedMethods: ['POST'],
    async send({ query, operationName, variables, headers: typed = {}, signal }) {
      const headers = new Headers({
        'Content-Type': 'application/json',
        Accept: 'application/json',
        ...authorization(),
      });
      for (const [name, value] of Object.entries(typed)) headers.set(name, value);
      const sent = JSON.stringify({ query, operationName, variables: variables && exactVariables(variablesText()) });
      const started = performance.now();
      const response = await fetch(URL, { method: 'POST', headers, body: sent, signal });
      const { ok, status, statusText } = response;
      if (!response.headers.get('Content-Type')?.includes('json')) throw new Error(foreignAnswer(status).detail);
      // The key may have been withdrawn since the page checked it.
      if (status === 401) refresh();
      const answer = await response.text();
      const body = parseJson(answer) as { errors?: [] };
      const timing = { totalMs: performance.now() - started };
      return { ok: ok && !body.errors, status, statusText, body, timing, size: { response: new Blob([answer]).size } };
    },
  };
}

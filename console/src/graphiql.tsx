import { GraphiQL, type GraphiQLProps } from 'graphiql';
import 'graphiql/setup-workers/vite';
import 'graphiql/style.css';
import { authorization } from './api/api-key';
import { mount } from './mount';
import './styles/graphiql.css';

type Fetcher = NonNullable<GraphiQLProps['fetcher']>;

const WELCOME = `# Run the query with Ctrl-Enter, and complete names with Ctrl-Space.
# An API key entered in the console is sent from here too.

{
  dimensions {
    nodes {
      name
    }
  }
}
`;

const fetcher: Fetcher = async (operation, options) => {
  const headers = new Headers({ 'Content-Type': 'application/json', Accept: 'application/json', ...authorization() });
  for (const [name, value] of Object.entries(options?.headers ?? {})) headers.set(name, String(value));
  const response = await fetch('/graphql', { method: 'POST', headers, body: JSON.stringify(operation) });
  return (await response.json()) as Awaited<ReturnType<Fetcher>>;
};

mount(<GraphiQL fetcher={fetcher} defaultQuery={WELCOME} brand={<a href="/">Dimkeeper</a>} />);

import { collectionsPlugin } from '@graphiql/plugin-collections';
import { useGraphiQL } from '@graphiql/react';
import { GraphiQL, HISTORY_PLUGIN, QUERY_BUILDER_PLUGIN } from 'graphiql';
import 'graphiql/setup-workers/vite';
import 'graphiql/style.css';
import { useImperativeHandle, useRef, useState, type Ref } from 'react';
import { useStore } from '../store';
import { theme } from '../theme';
import { collectionsStorage, editorStorage } from './graphql-storage';
import { exactTransport } from './graphql-transport';

const WELCOME = `# Ctrl-Enter runs the query.
# Ctrl-Space completes names.

{
  dimensions {
    nodes {
      name
    }
  }
}
`;

const PLUGINS = [HISTORY_PLUGIN, QUERY_BUILDER_PLUGIN, collectionsPlugin({ storage: collectionsStorage })];

export function GraphqlEditor() {
  const variablesText = useRef<() => string>(null);
  const [transport] = useState(() => exactTransport(() => variablesText.current?.() ?? ''));
  return (
    <GraphiQL
      transport={transport}
      plugins={PLUGINS}
      storage={editorStorage}
      shouldPersistHeaders={false}
      forcedTheme={useStore(theme)}
      defaultQuery={WELCOME}
      brand={<a href="/">Dimkeeper</a>}
    >
      <VariablesText ref={variablesText} />
    </GraphiQL>
  );
}

/** Only a child of GraphiQL can reach its panes. Its `onEditVariables` comes too late for a quick Ctrl-Enter. */
function VariablesText({ ref }: { ref: Ref<() => string> }) {
  const editor = useGraphiQL((state) => state.variableEditor);
  useImperativeHandle(ref, () => () => editor?.getValue() ?? '', [editor]);
  return null;
}

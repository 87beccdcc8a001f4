import { apiKey } from './api/api-key';
import { mount } from './mount';
import { useStore } from './store';
import { GraphqlEditor } from './tools/graphql-editor';
import { dropSavedKeys } from './tools/graphql-storage';
import { KeyGate } from './tools/key-gate';
import './styles/graphiql.css';

function GraphiqlPage() {
  // Another key starts afresh, so that no schema or result of the last one stays.
  return (
    <KeyGate key={useStore(apiKey)}>
      <GraphqlEditor />
    </KeyGate>
  );
}

dropSavedKeys();
mount(<GraphiqlPage />);

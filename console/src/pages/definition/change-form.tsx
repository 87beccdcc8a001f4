import { useState, type ReactNode } from 'react';
import { changeWrite } from '../../api/definitions';
import type { PutAnswer } from '../../api/types';
import { useFields, type WriteState } from '../../api/use-write';
import { BatchPreview } from '../../components/batch-preview';
import { Control } from '../../components/control';
import { useDimension } from '../../components/dimension-context';
import { Disclosure } from '../../components/disclosure';
import { Message } from '../../components/message';
import { WriteForm } from '../../components/write-form';

interface ChangeFormProps {
  state: WriteState<PutAnswer>;
  /** The new definition, as JSON. */
  body: string;
  eager?: boolean;
  onDone: (done: PutAnswer) => void;
  children?: ReactNode;
}

/** Previews and makes a change of the definition, whichever fields describe it. */
export function ChangeForm({ state, body, eager, onDone, children }: ChangeFormProps) {
  const [standing] = useState(useDimension());
  const [{ past }, edit] = useFields(state, { past: 'rebuild' });
  const seals = state.previewing.result?.dryRun?.sealed;
  return (
    <WriteForm
      state={state}
      write={changeWrite(standing, body, past, onDone)}
      verb={seals ? 'Seal and change it' : 'Change it'}
      danger={seals}
      eager={eager}
      show={(answer) => <ChangePreview answer={answer} />}
    >
      {children}
      <div className="fields">
        <Control
          name="past"
          value={past}
          help="New, renamed and widened columns need neither."
          onChange={(to) => edit({ past: to })}
        />
      </div>
    </WriteForm>
  );
}

function ChangePreview({ answer }: { answer: PutAnswer }) {
  const { changes = [], ddl = [], sealed = false } = answer.dryRun ?? {};
  if (changes.length === 0) return <p className="muted">The definition would stay as it is.</p>;
  return (
    <>
      <ul aria-label="Changes">
        {changes.map((change) => (
          <li key={change}>
            <Message text={change} />
          </li>
        ))}
      </ul>
      {sealed && (
        <p className="notice warnings">
          The history would be sealed: its batches can no longer be reverted, and late rows no longer reach it.
        </p>
      )}
      {answer.batch && (
        <>
          <p className="notice">The past would be rebuilt, as if the new rules had always held.</p>
          <BatchPreview batch={answer.batch} />
        </>
      )}
      {!sealed && !answer.batch && <p className="muted">The versions and their keys stay as they are.</p>}
      {ddl.length > 0 && (
        <Disclosure title="The SQL that it runs">
          <pre tabIndex={0}>{ddl.join(';\n')}</pre>
        </Disclosure>
      )}
    </>
  );
}

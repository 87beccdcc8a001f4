import type { ReactNode } from 'react';
import { apiKey } from '../api/api-key';
import type { Problem, ShownReject, Warning } from '../api/types';
import { batchPath } from '../navigation/paths';
import { Link } from '../navigation/router';
import { useStore } from '../store';
import { ApiKeyForm } from './api-key-form';
import { Message } from './message';
import { Table } from './table';
import { NamedValues } from './value';

interface ProblemViewProps {
  problem: Problem;
  onRetry?: () => void;
  children?: ReactNode;
}

export function ProblemView({ problem, onRetry, children }: ProblemViewProps) {
  const { code, title, detail, hint, errors = [], batch } = problem;
  if (code === 'unauthorized') return <SignIn />;
  return (
    <div className="notice problem" role="alert">
      <h2>{code === 'malformed_body' ? 'It cannot be read' : title}</h2>
      <p>
        <Message text={detail} />
      </p>
      {errors.length > 0 && <RejectsTable rejects={errors} />}
      <p className="hint">
        <Message text={hint} />
      </p>
      {code === 'forbidden' && <ApiKeyForm />}
      <div className="actions">
        {children}
        {onRetry && (code === 'unavailable' || code === 'internal_error') && (
          <button type="button" onClick={onRetry}>
            Try again
          </button>
        )}
        {batch && <Link to={batchPath(batch)}>Open batch {batch}</Link>}
      </div>
    </div>
  );
}

function SignIn() {
  const hasKey = useStore(apiKey) !== null;
  return (
    <KeyNotice title={hasKey ? 'That key is not known' : 'An API key is needed'}>
      {hasKey ? 'Check it, and enter it again.' : 'Whoever runs this service can give you one.'} Enter the secret alone,
      without its role.
    </KeyNotice>
  );
}

export function KeyNotice({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="notice" role="alert">
      <h2>{title}</h2>
      <p>{children}</p>
      <ApiKeyForm />
    </div>
  );
}

export function RejectsTable({ rejects }: { rejects: ShownReject[] }) {
  return (
    <Table
      label="Rejected rows"
      rows={rejects}
      columns={[
        { heading: 'Row', kind: 'number', cell: ({ row }) => row },
        rejects.some(({ file }) => file) && { heading: 'File', cell: ({ file }) => file },
        rejects.some(({ line }) => line) && { heading: 'Line', kind: 'number', cell: ({ line }) => line },
        { heading: 'Column', cell: ({ column }) => column },
        {
          heading: 'Why',
          kind: 'wide',
          cell: ({ message, fields }) => (
            <>
              <Message text={message} />
              {fields && <NamedValues values={Object.entries(fields)} />}
            </>
          ),
        },
      ]}
    />
  );
}

export function Warnings({ warnings }: { warnings: Warning[] }) {
  if (warnings.length === 0) return null;
  return (
    <ul className="notice warnings" aria-label="Warnings">
      {warnings.map(({ message }, index) => (
        <li key={index}>
          <Message text={message} />
        </li>
      ))}
    </ul>
  );
}

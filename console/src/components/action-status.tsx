import { isOutage } from '../api/problem';
import type { Action, Progress } from '../api/use-action';
import { ProblemView } from './problem-view';

export function ProgressBar({ label, share }: Progress) {
  return (
    <div className="progress">
      <span role="status">{label}</span>
      {share !== undefined && <span>{Math.floor(share * 100)}%</span>}
      <progress aria-label={label} value={share} />
    </div>
  );
}

/** An action's progress while it runs, and its problem if it fails. */
export function ActionStatus({
  action: { progress, problem },
}: {
  action: Pick<Action<unknown>, 'progress' | 'problem'>;
}) {
  if (progress) return <ProgressBar {...progress} />;
  return problem && <ProblemView problem={problem} />;
}

const UNSURE = 'It may have been done all the same. Press the same button again: nothing is done twice.';

/** The same for a write, of which a lost answer tells nothing. */
export function WriteStatus({ action: { progress, problem } }: { action: Action<void> }) {
  const unsure = problem && isOutage(problem) && { ...problem, hint: UNSURE };
  return <ActionStatus action={{ progress, problem: unsure || problem }} />;
}

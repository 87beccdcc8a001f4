import { formatCount } from '../format/numbers';

/** Counts side by side, each with its label. */
export function Figures({ figures }: { figures: Record<string, number | false> }) {
  return (
    <dl className="figures">
      {Object.entries(figures).map(
        ([label, count]) =>
          count !== false && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{formatCount(count)}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

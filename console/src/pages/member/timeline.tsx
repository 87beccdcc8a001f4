import type { Version } from '../../api/types';
import { useDimension } from '../../components/dimension-context';
import { Value } from '../../components/values';
import { formatTime, wallTime } from '../../format/time';
import { sameValue } from '../../format/values';
import { axisOf } from './axis';

interface TimelineProps {
  versions: Version[];
  chosen: Version | undefined;
  onChoose: (version: Version) => void;
}

/** Versions in a row that agree on an attribute, with no gap between them. */
function runsOf(versions: Version[], name: string): Version[][] {
  const runs: Version[][] = [];
  for (const version of versions) {
    const before = runs.at(-1)?.at(-1);
    if (before?.validTo === version.validFrom && sameValue(before.attributes[name], version.attributes[name]))
      runs.at(-1)!.push(version);
    else runs.push([version]);
  }
  return runs;
}

/** A lane of bars for the versions, and one for each attribute that changes. */
export function Timeline({ versions, chosen, onChoose }: TimelineProps) {
  const { history, attributes } = useDimension();
  const { place, left, ticks } = axisOf(versions, history.startOfTime);
  const extent = (first: Version, last: Version) => ({
    left: `${left(first.validFrom)}%`,
    right: `${100 - place(last.validTo)}%`,
  });
  const changing = attributes.filter(({ name }) =>
    versions.some((each) => !sameValue(each.attributes[name], versions[0]!.attributes[name])),
  );
  const time = (bound: string | null) => (bound === null ? 'now' : formatTime(bound, history.timeZone));
  const days = new Set(ticks.map((tick) => wallTime(tick, history.timeZone).date));

  return (
    <figure className="panel timeline" aria-label="Timeline">
      <div className="lanes">
        <span className="lane-name">Version</span>
        <div className="lane">
          {versions.map((version) => (
            <button
              key={version.surrogateKey}
              type="button"
              className="bar"
              style={extent(version, version)}
              data-mark={version.deleted ? 'deleted' : version.inferred ? 'inferred' : undefined}
              data-open={version.validTo === null}
              aria-pressed={version === chosen}
              aria-label={`Version ${version.version}, from ${time(version.validFrom)} to ${time(version.validTo)}`}
              onClick={() => onChoose(version)}
            >
              {version.version}
            </button>
          ))}
        </div>
        {changing.map(({ name }) => [
          <span key={`name ${name}`} className="lane-name" title={name}>
            {name}
          </span>,
          <div key={`lane ${name}`} className="lane">
            {runsOf(versions, name).map((run, i) => (
              <span
                key={i}
                className="bar held"
                data-odd={i % 2 === 1}
                data-open={run.at(-1)!.validTo === null}
                style={extent(run[0]!, run.at(-1)!)}
              >
                <Value value={run[0]!.attributes[name]} />
              </span>
            ))}
          </div>,
        ])}
        <span />
        <div className="ticks" aria-hidden>
          {ticks.map((tick) => (
            <span key={tick} style={{ left: `${place(tick)}%` }}>
              {days.size === ticks.length ? wallTime(tick, history.timeZone).date : time(tick)}
            </span>
          ))}
        </div>
      </div>
    </figure>
  );
}

// The observations that an unseal makes of a seal. It shares no code with the engine.
import { holdsForAllTime } from './naive-corrections.js';
import { boundAt, justBefore, startOf } from './naive-zones.js';

export function rowsOfSeal({ versions, said, time: sealedTime, seenFrom }, { attributes, ...rules }, inferred) {
  const deletion = (time) => ({ time, deleted: true });
  // A further source has not spoken until one of its attributes has a value.
  const speakers = new Set(said.sources.filter((source) => !source));
  const rowsAt = (time, values) => {
    attributes.forEach(({ fedBy }, i) => fedBy && values[i] !== null && speakers.add(fedBy));
    const own = (source) => attributes.map(({ fedBy }, i) => (fedBy === source ? values[i] : undefined));
    return [...speakers].map((source) => ({ time, source, deleted: false, values: own(source) }));
  };

  const rows = versions.flatMap(({ from, to, deleted, values }, place) => {
    const isStretched =
      place === 0 && (inferred || rules.firstVersionFrom === 'startOfTime') && seenFrom < (to ?? Infinity);
    const start = startOf(isStretched ? seenFrom : from, rules);
    const rows = rowsAt(start, values);
    if (deleted && rules.onDelete !== 'markDeleted') rows.push(deletion(start));
    if (to === null) return rows;
    if (deleted && rules.onDelete === 'markDeleted') rows.push(deletion(justBefore(startOf(to, rules))));
    return to === versions[place + 1]?.from ? rows : [...rows, deletion(startOf(to, rules))];
  });
  // Unless nulls are all that there is to tell.
  if (speakers.size === 0 && !said.deleted && said.values.every((value) => value === null))
    for (const { fedBy } of attributes) if (fedBy) speakers.add(fedBy);
  rows.push(...rowsAt(sealedTime, said.values));
  return said.deleted ? [...rows, deletion(sealedTime)] : rows;
}

/** A correction that is in force goes on holding for as far back as the sealed versions have its values. */
export function pastOf(row, { versions, time }, rules) {
  const given = rules.attributes.flatMap((each, i) => (row.values[i] === undefined || holdsForAllTime(each) ? [] : i));
  const agreeing = versions.filter((_, place) =>
    versions.slice(place).every(({ values }) => given.every((i) => values[i] === row.values[i])),
  );
  if (given.length === 0 || agreeing.length === 0) return [];
  const since = Math.max(row.time, startOf(agreeing[0].from, rules));
  return boundAt(since, rules) < boundAt(time, rules)
    ? { ...row, time: since, until: time, exists: null, underWay: false, beganEarlier: false }
    : [];
}

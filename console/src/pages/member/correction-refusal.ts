import { problemOf, RequestFailure } from '../../api/problem';
import type { Dimension, Reject } from '../../api/types';
import { isOfDefinition } from '../../messages/controls';
import { controlsNamedIn } from '../../messages/plain-words';

/** The service speaks of a file's rows, its fields and how to read them. The form has one row, and controls. */
export function asOneRow(columns: Dimension['columns']) {
  return (error: unknown): never => {
    const { code, errors: [reject] = [] } = problemOf(error);
    if (!reject) throw error;
    throw new RequestFailure({ code, title: 'The correction is refused', ...reworded(reject, columns) });
  };
}

function reworded({ code, column, message }: Reject, { validFrom, validTo }: Dimension['columns']) {
  if (code === 'missing_value' && !column)
    return { detail: 'It corrects nothing.', hint: 'Tick a value, or say under “The member” whether it existed.' };
  const place = column === validFrom ? '“From”' : column === validTo ? '“Until”' : column;
  const sentences = message.replace(`an earlier ${validFrom}.`, 'an earlier “From”.').split(/(?<=\.) (?=[A-Z])/);
  const kept = sentences.filter((sentence, i) => i === 0 || controlsNamedIn([sentence]).every(isOfDefinition));
  return {
    detail: (place ? `In ${place}: ` : '') + kept.join(' '),
    hint:
      kept.length < sentences.length ? 'Write a date as 2024-03-15, and a number as 1234.5.' : 'Nothing was changed.',
  };
}

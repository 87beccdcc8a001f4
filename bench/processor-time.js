import { readFileSync } from 'node:fs';

/** Linux reports hundredths of a second, whatever its own clock's rate. */
const TICKS_A_SECOND = 100;

const sum = (values) => values.reduce((total, value) => total + Number(value), 0);

/** The ticks of a process with its threads, and those of the children that it has reaped. */
function ticksOf(pid) {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return sum(fields.slice(11, 15));
}

const childrenOf = (pid) => readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];

/** The processor seconds that a process and its children have used so far, those that have exited included. */
export function processorSeconds(pid) {
  // A child's time moves to its parent when it exits. If one does so between the readings, they are taken again.
  for (;;) {
    const children = childrenOf(pid);
    try {
      const ticks = sum([pid, ...children].map(ticksOf));
      if (childrenOf(pid).join() === children.join()) return ticks / TICKS_A_SECOND;
    } catch (error) {
      if (error.code !== 'ENOENT' && error.code !== 'ESRCH') throw error;
    }
  }
}

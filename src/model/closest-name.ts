const letters = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

/** The known name that a mistyped one most likely stands for, if any is near enough. */
export function closestName(typed: string, known: readonly string[]): string | undefined {
  const sought = letters(typed);
  let closest: string | undefined;
  let least = Math.min(Math.floor(sought.length / 3), 3) + 1;
  for (const name of known) {
    const candidate = letters(name);
    if (Math.abs(candidate.length - sought.length) >= least) continue;
    const distance = editDistance(sought, candidate);
    if (distance < least) [closest, least] = [name, distance];
  }
  return closest;
}

/** Counts letters added, dropped, replaced, or swapped with their neighbour. */
function editDistance(a: string, b: string): number {
  const rows: number[][] = [];
  const at = (i: number, j: number) => (i === 0 || j === 0 ? i + j : (rows[i]?.[j] ?? Infinity));
  for (let i = 1; i <= a.length; i++) {
    const row: number[] = (rows[i] = []);
    for (let j = 1; j <= b.length; j++) {
      const replaced = at(i - 1, j - 1) + Number(a[i - 1] !== b[j - 1]);
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(at(i - 1, j) + 1, at(i, j - 1) + 1, replaced, swapped ? at(i - 2, j - 2) + 1 : Infinity);
    }
  }
  return at(a.length, b.length);
}

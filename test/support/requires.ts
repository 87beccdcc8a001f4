/** Test options that skip, with the reason, where `what` is missing. In CI nothing is skipped, so the test fails. */
export function requires(what, present) {
  const skip = !present && process.env.CI !== 'true';
  if (skip) process.emitWarning(`Tests that need ${what} are skipped: it is not installed.`, { code: 'SKIPPED' });
  return { skip };
}

/** A reason not to start that the operator can mend. It is shown without a stack. */
export class SettingsError extends Error {}

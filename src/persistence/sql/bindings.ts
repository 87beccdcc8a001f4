/** Collects a statement's parameters while its text is put together. */
export class Bindings {
  readonly values: unknown[] = [];

  /** The placeholder for a value. */
  bind(value: unknown, type: string): string {
    return `$${this.values.push(value)}::${type}`;
  }
}

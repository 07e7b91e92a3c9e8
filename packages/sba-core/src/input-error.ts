/** Input that cannot be used. The message says what was found, where, and what to do. */
export class InputError extends Error {
  override readonly name = "InputError";
  /** The name of the offending argument or option, when there is a single one. */
  readonly argument: string | undefined;

  constructor(message: string, argument?: string) {
    super(message);
    this.argument = argument;
  }
}

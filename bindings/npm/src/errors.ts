/** What a call throws for a wrong value, name, scene, save or handle. A wrong type is a `TypeError`. */
export class AlluviumError extends Error {
  override readonly name = "AlluviumError";
  /** Such as "bad_value", "unknown_name", "damaged_save", "stale_handle" or "unstable". */
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

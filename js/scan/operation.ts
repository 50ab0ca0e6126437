/** What a scan computes. */
export interface Operation {
  /** The address of the C++ ScanOperation. */
  readonly address: number;
  /** Whether it is a maximum or a minimum, which has no value until it meets an element. */
  readonly isExtreme: boolean;
}

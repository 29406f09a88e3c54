/** A delay in milliseconds that a timer can hold. Node reads a longer one as 1 ms. */
export const timerDelay = (milliseconds: number): number => Math.min(milliseconds, 2 ** 31 - 1);

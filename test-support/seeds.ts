/**
 * The seed of a property test. It is the given one under `npm test`, so that a failure there is never bad luck.
 * `npm run test:random` shifts them all by `RANDOM_SEED`.
 */
export const seedOf = (fixed: number) => (fixed + Number(process.env.RANDOM_SEED ?? 0)) | 0;

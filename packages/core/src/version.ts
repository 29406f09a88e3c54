export const VERSION = '0.1.0';

/** The Salt release whose behaviour we match. Formulas compare it, so the `saltversion` grains report it. */
export const SALT_VERSION = '3007.8';

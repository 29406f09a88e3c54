/** Step N takes the schema from version N to N + 1. Released steps never change. Every BLOB is a codec value. */
export const MIGRATIONS: readonly string[] = [
  `CREATE TABLE jobs (
     jid TEXT PRIMARY KEY,
     created INTEGER NOT NULL,
     origin TEXT UNIQUE,
     load BLOB NOT NULL
   );
   CREATE INDEX jobs_by_age ON jobs (created);
   CREATE TABLE job_minions (
     jid TEXT NOT NULL,
     minion TEXT NOT NULL,
     status TEXT NOT NULL,
     result BLOB,
     PRIMARY KEY (jid, minion)
   );
   CREATE TABLE minions (id TEXT PRIMARY KEY, grains BLOB, pillar BLOB);
   CREATE TABLE mine (minion TEXT NOT NULL, name TEXT NOT NULL, entry BLOB NOT NULL, PRIMARY KEY (minion, name));
   CREATE INDEX mine_by_name ON mine (name);`,
];

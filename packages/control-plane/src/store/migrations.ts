/** Step N takes the schema from version N to N + 1. Released steps never change. A BLOB is a codec value, or a sealed order. */
export const MIGRATIONS: readonly string[] = [
  `CREATE TABLE jobs (
     jid TEXT PRIMARY KEY,
     created INTEGER NOT NULL,
     origin TEXT UNIQUE,
     load BLOB NOT NULL,
     ticket TEXT,
     deliver_until INTEGER NOT NULL DEFAULT 0,
     sealed_order BLOB
   );
   CREATE INDEX jobs_by_age ON jobs (created, jid);
   CREATE UNIQUE INDEX jobs_by_ticket ON jobs (ticket) WHERE ticket IS NOT NULL;
   CREATE INDEX jobs_with_order ON jobs (deliver_until) WHERE sealed_order IS NOT NULL;
   CREATE TABLE job_minions (
     jid TEXT NOT NULL,
     minion TEXT NOT NULL,
     status TEXT NOT NULL,
     result BLOB,
     PRIMARY KEY (jid, minion)
   );
   CREATE INDEX open_jobs ON job_minions (minion) WHERE status IN ('waiting', 'awaited', 'running');
   CREATE TABLE minions (id TEXT PRIMARY KEY, grains BLOB, pillar BLOB);
   CREATE TABLE mine (minion TEXT NOT NULL, name TEXT NOT NULL, entry BLOB NOT NULL, PRIMARY KEY (minion, name));
   CREATE INDEX mine_by_name ON mine (name);`,
];

/**
 * Step N takes the schema from version N to N + 1. Released steps never change.
 * The tables of `master.db` have the same columns here. A `stamp` names the write that last changed a row, so that a
 * write which is repeated after a lost answer knows its own work.
 */
export const POSTGRES_MIGRATIONS: readonly string[] = [
  `CREATE TABLE cluster (id text NOT NULL, master_key text, leader integer NOT NULL DEFAULT 0);
   INSERT INTO cluster (id) VALUES (gen_random_uuid());
   CREATE TABLE masters (number integer PRIMARY KEY, name text NOT NULL, seen timestamptz NOT NULL);
   CREATE TABLE messages (
     sender integer NOT NULL,
     number bigint NOT NULL,
     body bytea NOT NULL,
     position bigint GENERATED ALWAYS AS IDENTITY,
     sent timestamptz NOT NULL DEFAULT now(),
     PRIMARY KEY (sender, number)
   );
   ALTER TABLE messages ALTER body SET STORAGE EXTERNAL;

   CREATE TABLE keys (
     id text NOT NULL,
     state text NOT NULL CHECK (state IN ('accepted', 'pending', 'rejected', 'denied')),
     pem text NOT NULL
   );
   CREATE INDEX keys_by_id ON keys (id);
   CREATE TABLE tokens (
     hash text PRIMARY KEY,
     name text NOT NULL,
     eauth text NOT NULL,
     groups text[] NOT NULL,
     start double precision NOT NULL,
     expire double precision NOT NULL
   );

   CREATE TABLE jobs (
     jid text COLLATE "C" PRIMARY KEY,
     created bigint NOT NULL,
     origin text UNIQUE,
     load bytea NOT NULL,
     ticket text,
     deliver_until bigint NOT NULL DEFAULT 0,
     sealed_order bytea,
     stamp bigint
   );
   CREATE INDEX jobs_by_age ON jobs (created, jid);
   CREATE UNIQUE INDEX jobs_by_ticket ON jobs (ticket) WHERE ticket IS NOT NULL;
   CREATE INDEX jobs_with_order ON jobs (deliver_until) WHERE sealed_order IS NOT NULL;
   CREATE TABLE job_minions (
     jid text COLLATE "C" NOT NULL,
     minion text COLLATE "C" NOT NULL,
     status text NOT NULL,
     result bytea,
     stamp bigint,
     PRIMARY KEY (jid, minion)
   );
   CREATE INDEX open_jobs ON job_minions (minion) WHERE status IN ('waiting', 'awaited', 'running');
   CREATE TABLE minions (id text PRIMARY KEY, grains bytea, pillar bytea);
   CREATE TABLE mine (
     minion text NOT NULL,
     name text COLLATE "C" NOT NULL,
     entry bytea NOT NULL,
     PRIMARY KEY (minion, name)
   );
   CREATE INDEX mine_by_name ON mine (name);

   CREATE FUNCTION tell_of_message() RETURNS trigger LANGUAGE plpgsql AS
     $$ BEGIN PERFORM pg_notify('salt_ts_messages', NEW.sender::text); RETURN NULL; END $$;
   CREATE TRIGGER tell AFTER INSERT ON messages FOR EACH ROW EXECUTE FUNCTION tell_of_message();
   CREATE FUNCTION tell_of_key() RETURNS trigger LANGUAGE plpgsql AS
     $$ BEGIN PERFORM pg_notify('salt_ts_keys', id) FROM unnest(ARRAY[OLD.id, NEW.id]) id WHERE id IS NOT NULL; RETURN NULL; END $$;
   CREATE TRIGGER tell AFTER INSERT OR UPDATE OR DELETE ON keys FOR EACH ROW EXECUTE FUNCTION tell_of_key();
   CREATE FUNCTION tell_of_token() RETURNS trigger LANGUAGE plpgsql AS
     $$ BEGIN PERFORM pg_notify('salt_ts_tokens', OLD.hash); RETURN NULL; END $$;
   CREATE TRIGGER tell AFTER UPDATE OR DELETE ON tokens FOR EACH ROW EXECUTE FUNCTION tell_of_token();`,
];

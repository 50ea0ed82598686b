import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { commitAll, git, makeFolder } from '#test/folders.js';
import { ACCESS, PASSWORD, usePostgres } from './server.js';
import { cloneOf, converge, memberAt, newOrigin, notesOf, share } from './team.js';

const postgres = usePostgres();

test("the manual's grants are enough, and each is needed", async () => {
  const manual = readFileSync(new URL('../../../docs/team-store.md', import.meta.url), 'utf8');
  const [setup = '', grants = ''] = [...manual.matchAll(/```sql\n([^`]*)```/g)].map(([, text = '']) =>
    text.replaceAll('…', PASSWORD),
  );
  const { urlOf, sql, name } = await postgres.database('');
  await sql('REVOKE ALL ON SCHEMA public FROM PUBLIC');
  await sql(`REVOKE TEMPORARY ON DATABASE ${name} FROM PUBLIC`);
  const origin = newOrigin();
  commitAll(origin);
  await expect((await memberAt(origin, urlOf())).memory.sync()).rejects.toThrow(/permission denied.*grants/);
  await sql(setup);
  await (await memberAt(origin, urlOf({ user: 'cograph' }))).memory.sync();
  await sql(grants);

  // Joining a shallow clone's notes to the repository's takes the most rights.
  const members = [['--depth=1'], [], []].map((flags, at) => {
    const root = cloneOf(origin, ...flags);
    git(root, 'remote', 'set-url', 'origin', `git@git.invalid:${at === 1 ? 'fork' : 'team'}/app`);
    return memberAt(root, urlOf({ user: 'member' }));
  });
  const [shallow, fork, full] = await Promise.all(members);
  if (!shallow || !fork || !full) throw new Error('There are three members.');
  await share(shallow, 'From the shallow clone');
  const { id } = await share(fork, 'From the fork');
  const rights = await sql(
    "SELECT privilege_type || ' ON cograph.' || table_name AS what FROM information_schema.table_privileges WHERE grantee = 'member'",
  );
  expect(rights).toHaveLength(10);
  for (const { what } of rights) {
    await sql(`REVOKE ${what} FROM member`);
    await expect(full.memory.sync(), what).rejects.toMatchObject({ code: 'INVALID_CONFIG' });
    await sql(`GRANT ${what} TO member`);
  }
  await fork.memory.forget(id);
  await converge([full, fork, shallow]);

  await sql('REVOKE INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA cograph FROM member');
  const reader = await memberAt(origin, urlOf({ user: 'member' }), { readOnly: true });
  await reader.memory.sync();
  expect(await notesOf(reader)).toEqual(['From the shallow clone']);
});

test('sslmode means what it means to libpq', async () => {
  const folder = makeFolder();
  const certify = (name: string, ...flags: string[]) => {
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes', '-keyout', `${name}.key`];
    const args = ['req', '-x509', ...key, '-out', `${name}.crt`, '-subj', `/CN=${name}`, ...flags];
    execFileSync('openssl', args, { cwd: folder, stdio: 'pipe' });
    return join(folder, `${name}.crt`);
  };
  const [ours, other] = [certify('authority'), certify('other')];
  const signed = ['-CA', ours, '-CAkey', 'authority.key'];
  certify('server', ...signed, '-addext', 'subjectAltName=IP:127.0.0.1');
  certify('team', ...signed);
  for (const file of ['server.crt', 'server.key', 'authority.crt'])
    postgres.write(file, readFileSync(join(folder, file)));

  const { urlOf } = await postgres.database();
  const root = newOrigin();
  const outcome = async (query: string, where = {}) => {
    const { memory } = await memberAt(root, `${urlOf(where)}?${query}`);
    const status = await memory.teamStore();
    return status?.state === 'unusable' ? status.problem : status?.state;
  };
  const accepted = async (...queries: string[]) => {
    const outcomes = await Promise.all(queries.map((query) => outcome(`connect_timeout=60&sslmode=${query}`)));
    expect(outcomes).not.toContain('offline');
    return queries.filter((_, at) => outcomes[at] === 'ok');
  };
  const serve = async (line: string) => {
    await postgres.stop();
    postgres.write('pg_hba.conf', `host all admin 127.0.0.1/32 trust\n${line}\n`);
    await postgres.start('ssl=on', 'ssl_ca_file=authority.crt');
  };
  const [ca, full] = [`verify-ca&sslrootcert=${ours}`, `verify-full&sslrootcert=${ours}`];
  const modes = ['disable', 'allow', 'prefer', 'require', ca, full];
  const bound = 'prefer&channel_binding=require';

  expect(await accepted(...modes, bound)).toEqual(['disable', 'allow', 'prefer']);
  await serve('hostnossl all all 127.0.0.1/32 scram-sha-256');
  expect(await accepted(...modes)).toEqual(['disable', 'allow', 'prefer']);
  await serve('hostssl all all 127.0.0.1/32 scram-sha-256');
  expect(await accepted(...modes, bound)).toEqual(['allow', 'prefer', 'require', ca, full, bound]);
  expect(await outcome('', { password: 'wrong' })).toContain('password authentication failed');

  const strangers = ['require', 'verify-ca', 'verify-full'].map((mode) => `${mode}&sslrootcert=${other}`);
  expect(await accepted(...strangers, 'verify-ca', 'verify-full', 'verify-full&sslrootcert=system')).toEqual([]);
  const defaults = join(homedir(), '.postgresql');
  mkdirSync(defaults);
  writeFileSync(join(defaults, 'root.crt'), readFileSync(ours));
  expect(await outcome('sslmode=verify-full')).toBe('ok');
  rmSync(defaults, { recursive: true });

  // The certificate is now for another name.
  certify('server', ...signed, '-addext', 'subjectAltName=DNS:db.invalid');
  for (const file of ['server.crt', 'server.key']) postgres.write(file, readFileSync(join(folder, file)));
  await serve('hostssl all all 127.0.0.1/32 cert');
  const own = `&sslcert=${join(folder, 'team.crt')}&sslkey=${join(folder, 'team.key')}`;
  expect(await accepted(ca, ca + own, full + own, bound + own)).toEqual([ca + own]);
  onTestFinished(() => serve(ACCESS));
});

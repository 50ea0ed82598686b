// Calls that must not be lost or given to the wrong method, as applications write them.
import { expect, test } from 'vitest';
import { projectOf } from '#test/project.js';
import { callsFrom, filesOf, tablesOf } from './support.js';

const JOB = `--- Job.cs
namespace Shop;
public class Job { public Job(int size) {} public int Size { get; set; } public bool Fits() => true; public void Start(int size) {} }
`;

async function callsIn(members: string, others = '', usings = '') {
  const use = `--- Use.cs\n${usings}\nnamespace Shop;\nclass Use {\n${members}\n}\n`;
  return callsFrom(await projectOf(filesOf(JOB + others + use)), 'Use.cs');
}

test.each([
  'state as Job ?? throw new Exception()',
  'state as Job ?? (other as Job ?? throw new Exception())',
  'jobs.FirstOrDefault(one => one.Size > 0) ?? jobs.FirstOrDefault(one => one.Size > 1)',
])('the type of `%s` is known', async (value) => {
  const calls = await callsIn(
    `void Run(object state, object other, Job[] jobs) { var job = ${value}; job.Start(job.Size); }`,
  );
  expect(calls).toEqual(['Use.Run > Job.cs#Job.Start']);
});

test.each(['jobs.Add(new(1))', 'jobs.Insert(0, new(1))', 'queue.Enqueue(new(1))', 'var job = jobs.First() ?? new(1)'])(
  '`%s` makes the type that its place asks for',
  async (statement) => {
    const calls = await callsIn(`void Run(List<Job> jobs, Queue<Job> queue) { ${statement}; }`);
    expect(calls).toEqual(['Use.Run > Job.cs#Job']);
  },
);

test('a query that is put together with `+` is read whole', async () => {
  const code = 'class Use { void Run() => db.Execute("update " + "orders set total = 1 where id = @id"); }';
  expect(await tablesOf(await projectOf({ 'Use.cs': code }))).toEqual(['Use.Run writes orders 1']);
});

test('an operator gives the type of its left operand', async () => {
  expect(await callsIn('bool Run(Job one, Job other) => (one + /* twice */ other).Fits();')).toEqual([
    'Use.Run > Job.cs#Job.Fits',
  ]);
});

const MORE = `--- More.cs
namespace Tools;
public static class More {
  public static void Stop(this Shop.Job job) {}
  public static bool IsOn(this IConfiguration settings) => true;
}
--- Rest.cs
namespace Tools;
public static class Rest { public static void Stop(this Shop.Job job) {} }
`;

test.each([
  ['using static Tools.More;', ''],
  ['', '--- Usings.cs\nglobal using static Tools.More;\n'],
])('a static using brings the extension methods of that class alone: %s%s', async (usings, others) => {
  const calls = await callsIn(
    'void Run(Job job, IConfiguration all) { job.Stop(); all.IsOn(); }',
    MORE + others,
    usings,
  );
  expect(calls).toEqual(['Use.Run > More.cs#More.IsOn', 'Use.Run > More.cs#More.Stop']);
});

test('an extension method is not hidden by a method that fits worse', async () => {
  const store = `--- Store.cs
namespace Shop;
public enum Kind { Big }
public interface IStore { object Load(string key); Job Find(Guid id); void Tag(Job job); }
public static class Stores {
  public static T Load<T>(this IStore store, string key) => default;
  public static Job Find(this IStore store, string id) => null;
  public static void Tag(this IStore store, Kind kind) {}
}
`;
  const calls = await callsIn(
    `IStore store;
void Plain() => store.Load("a");
void Typed() => store.Load<Job>("a");
void ByGuid(Guid id) => store.Find(id);
void ByText(string id) => store.Find(id);
void ByJob(Job job) => store.Tag(job);
void ByKind() => store.Tag(Kind.Big);`,
    store,
  );
  expect(calls).toEqual([
    'Use.ByGuid > Store.cs#IStore.Find',
    'Use.ByJob > Store.cs#IStore.Tag',
    'Use.ByKind > Store.cs#Stores.Tag',
    'Use.ByText > Store.cs#IStore.Find?',
    'Use.ByText > Store.cs#Stores.Find?',
    'Use.Plain > Store.cs#IStore.Load',
    'Use.Typed > Store.cs#Stores.Load',
  ]);
});

test('an extension with a name of LINQ’s is only possible on a collection', async () => {
  const lists = `--- Lists.cs
namespace Shop;
public static class Lists { public static T FirstOrDefault<T>(this IReadOnlyList<T> list) => default; }
`;
  const calls = await callsIn('void Run(IEnumerable<Job> jobs) => jobs.FirstOrDefault().Fits();', lists);
  expect(calls).toEqual(['Use.Run > Job.cs#Job.Fits', 'Use.Run > Lists.cs#Lists.FirstOrDefault?']);
});

test.each(['type', 'field', 'method, type', ' property.Name '])(
  'a collection that starts like an attribute’s target parses: [%s]',
  async (items) => {
    const shop = await projectOf({ 'Use.cs': `class Use { void Run() { all[key] = [${items}]; F([${items}]); } }` });
    expect((await shop.blast('Use.Run')).unknowns.filter(({ code }) => code === 'syntax_error')).toEqual([]);
  },
);

// A reporter for Node's test runner: one line of JSON for each test that has ended.
export default async function* report(events) {
  for await (const { type, data } of events) {
    if (type !== 'test:pass' && type !== 'test:fail') continue;
    const status = data.skip || data.todo ? 'skipped' : type === 'test:pass' ? 'passed' : 'failed';
    if (status === 'passed' && data.details?.type === 'suite') continue;
    yield `${JSON.stringify({ file: data.entryFile ?? data.file, name: data.name, status })}\n`;
  }
}

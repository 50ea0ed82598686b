// Runs before any other code, in the scripts and in every installed program, so it keeps to syntax that old Nodes know.
const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(
    `cograph needs Node 20.19 or later, and this is Node ${process.versions.node}. See https://nodejs.org.`,
  );
  process.exit(1);
}

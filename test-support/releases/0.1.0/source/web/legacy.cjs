const path = require('node:path');
function Queue() {
  this.jobs = [];
}
Queue.prototype.push = function (job) {
  this.jobs.push(job);
};
exports.resolveAsset = (name) => path.join('assets', name);
exports.Queue = Queue;

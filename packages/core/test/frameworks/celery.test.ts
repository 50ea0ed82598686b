import { expect, test } from 'vitest';
import { projectOf } from '#test/project.js';

const FILES = {
  'requirements.txt': 'celery\nhuey',
  'shop/__init__.py': '',
  'shop/app.py': `from celery import Celery
app = Celery()
app.conf.beat_schedule = {
    "a": {"task": "shop.tasks.sweep", "schedule": 30},
    "b": {"task": "tidy-up", "schedule": 30},
}
`,
  'shop/tasks.py': `from celery import shared_task
from huey.contrib.djhuey import periodic_task, task
from .app import app
@shared_task
def mail(): pass
@app.task(name="billing.charge")
def charge(): pass
@shared_task
def sweep(): pass
@shared_task(name="tidy-up")
def tidy(): pass
@shared_task
def poll(): pass
@shared_task
def unsent(): pass
@app.task
def idle(): pass
@task()
def resize(): pass
@periodic_task(None)
def nightly(): pass
app.add_periodic_task(30, poll.s())
`,
  'shop/orders.py': `from . import tasks
from .app import app
def confirm():
    tasks.mail.delay()
def pay():
    app.send_task("billing.charge")
def upload():
    tasks.resize()
`,
};

test.each([
  ['mail', 'confirm'],
  ['charge', 'pay'],
  ['resize', 'upload'],
])('the task %s runs for who sends it', async (task, sender) => {
  const answer = await (await projectOf(FILES)).callers(task);
  expect(JSON.stringify(answer.callers)).toContain(`"${sender}"`);
  // A task with a name of its own may also be sent from elsewhere.
  expect(answer).toMatchObject({ complete: task !== 'charge' });
});

test.each(['sweep', 'tidy', 'poll', 'nightly', 'unsent', 'idle'])('the task %s stays open', async (task) => {
  expect(await (await projectOf(FILES)).callers(task)).toMatchObject({ complete: false });
});

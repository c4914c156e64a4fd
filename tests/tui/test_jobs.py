import threading

from tests.driving import STORIES, running
from workbench.model import WorkbenchError
from workbench.tui.jobs import Job


async def test_only_the_newest_run_is_delivered_and_one_that_waited_is_skipped(project):
    begun, release, delivered = [], threading.Event(), []

    def work(name):
        begun.append(name)
        release.wait(30)
        return name

    async with running(project.write(STORIES)) as app:
        job = Job(app.app.main.tab, lambda: delivered.append(job.result))
        job.start(lambda: work("old"))
        await app.until(lambda: begun)
        job.start(lambda: work("skipped"))
        job.start(lambda: work("new"), key=1)
        job.start(lambda: work("the same again"), key=1)
        release.set()
        await app.until(lambda: not job.is_running)
    assert (begun, delivered) == (["old", "new"], ["new"])
    assert (job.result_for(1), job.result_for(2)) == ("new", None)


async def test_an_error_is_shown_as_text_and_the_app_goes_on(project):
    def work():
        raise WorkbenchError("[/] went wrong")

    async with running(project.write(STORIES)) as app:
        job = Job(app.app.main.tab, lambda: None)
        job.start(work)
        await app.sees("[/] went wrong")
        assert not job.is_running

"""The routes below /api/workbench, which load and remove. They answer only under `serve --edit`."""

from dataclasses import replace

from fastapi import APIRouter, Request
from pydantic import BaseModel

from ..api import LoadReport, Loregraph, LoregraphError
from .jobs import Job, Jobs
from .uploads import Upload, Uploads


class LoadRequest(BaseModel, extra="forbid"):
    upload: str
    kind: str
    corpus: str
    columns: dict[str, str] | None = None
    encoding: str = "utf-8"
    dry_run: bool = False


class RemoveRequest(BaseModel, extra="forbid"):
    corpus: str


def workbench_router(loregraph: Loregraph, jobs: Jobs) -> APIRouter:
    router, uploads = APIRouter(), Uploads()

    @router.post("/upload")
    async def upload(id: str, name: str, request: Request) -> Upload:
        """Add a file, which is the body, to the upload of an id that you choose. `name` may have folders."""
        return await uploads.add(id, name, request.stream())

    @router.post("/load")
    def load(body: LoadRequest) -> Job:
        """Start to load an upload. Each file and folder replaces the corpus's source of that name."""
        paths, options = uploads.use(body.upload), body.model_dump(exclude={"upload", "kind"})

        def plain(message: str) -> str:
            return uploads.without_folder(body.upload, message)

        def work() -> list[LoadReport]:
            try:
                reports = loregraph.load(body.kind, *paths, replace=True, **options)
            except LoregraphError as error:
                raise LoregraphError(plain(str(error))) from error
            if not body.dry_run:
                uploads.discard(body.upload)
            return [
                replace(
                    each,
                    why={plain(why): n for why, n in each.why.items()},
                    doubts=[*map(plain, each.doubts)],
                )
                for each in reports
            ]

        return jobs.start(f"{'Reading' if body.dry_run else 'Loading'} {body.corpus[:200]}", work)

    @router.post("/remove")
    def remove(body: RemoveRequest) -> Job:
        """Start to remove a corpus."""
        return jobs.start(f"Removing {body.corpus[:200]}", lambda: loregraph.remove(body.corpus))

    @router.get("/job")
    def job() -> Job:
        """The job that runs, or else the last one."""
        return jobs.current()

    return router

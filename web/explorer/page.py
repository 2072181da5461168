"""The page and its files."""

from importlib.util import find_spec
from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse

from ...graph.errors import NotFoundError

FOLDER = Path(__file__).parent / "data"
# Named here, since a browser refuses a module of another type, and the system's own table may be wrong.
MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
FONTS = ("STIXGeneral.ttf", "STIXGeneralBol.ttf", "STIXGeneralItalic.ttf")  # Matplotlib carries them
HEADERS = {
    # Trusted types without a policy make the browser refuse innerHTML and its kin: text stays text.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' blob:; font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def page_router() -> APIRouter:
    router, files = APIRouter(include_in_schema=False), _files()

    @router.get("/")
    def home() -> FileResponse:
        return file("index.html")

    @router.get("/explorer/{name:path}")
    def file(name: str) -> FileResponse:
        if name not in files:
            raise NotFoundError("The explorer has no such file. Its page is at /.")
        return FileResponse(files[name], headers=HEADERS, media_type=MEDIA_TYPES[files[name].suffix])

    return router


def _files() -> dict[str, Path]:
    paths = (path for path in FOLDER.rglob("*") if path.suffix in MEDIA_TYPES)
    files = {path.relative_to(FOLDER).as_posix(): path for path in paths}
    matplotlib = find_spec("matplotlib")  # importing it would take half a second
    if matplotlib and matplotlib.origin:
        fonts = Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf"
        files |= {f"fonts/{name}": fonts / name for name in FONTS if (fonts / name).is_file()}
    return files

"""The theme's templates, with the site's own in front."""

import traceback
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket

from site_builder.bundled import THEME
from site_builder.cache import Cache
from site_builder.maths.labels import label_html, label_text
from site_builder.maths.temml import Converter
from site_builder.mistakes import BuildError, Place, unknown
from site_builder.reading.files import read_text, walk
from site_builder.reading.languages import is_left_to_right
from site_builder.site import Site


class _Loader(jinja2.BaseLoader):
    """`theme/page.html` is always the theme's, so that a site's `page.html` can extend it."""

    def __init__(self, folder: Path) -> None:
        self.own = folder / "templates"

    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        name = template.removeprefix("theme/")
        # A control's template lies beside its script and its styles.
        themes = THEME / name if name.startswith("controls/") else THEME / "templates" / name
        for path in (self.own / template, themes):
            if path.is_file():
                return read_text(path, f"templates/{template}"), str(path), lambda: True
        known = [path.name for folder in (self.own, THEME / "templates") for path in walk(folder)]
        raise jinja2.TemplateNotFound(template, unknown("template", template, known))


class _Compiled(jinja2.BytecodeCache):
    """Jinja passes over an entry that was made from another source."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._cache.get(bucket.key) or b"")

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._cache.put(bucket.key, bucket.bytecode_to_string())


class Templates:
    def __init__(self, site: Site) -> None:
        self.menu_rows: dict[object, str] = {}
        self._folder = site.folder
        self._environment = jinja2.Environment(
            loader=_Loader(THEME if site.settings.is_lone else site.folder),
            bytecode_cache=_Compiled(site.cache),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        maths = Converter(site.settings.macros)
        self._environment.filters |= {
            "maths": cache(partial(label_html, converter=maths)),
            "maths_as_text": cache(partial(label_text, converter=maths)),
        }
        self._environment.tests["left_to_right"] = is_left_to_right

    def pieces(self, name: str, context: dict[str, object]) -> list[str]:
        try:
            return list(self._environment.get_template(name).generate(context))
        except BuildError:
            raise
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            own = [one for one in frames if Path(one.filename).is_relative_to(self._folder)]
            if not own:
                raise
            file = Path(own[-1].filename).relative_to(self._folder).as_posix()
            what = str(getattr(error, "message", None) or error).removesuffix(".")
            raise Place(file, own[-1].lineno or 1).error(f"{what}. Mend the template.") from None

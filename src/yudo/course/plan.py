"""Every job of a build, worked out from the config and the chapters. The Snakefile turns it into rules."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from yudo.course import toolchain
from yudo.course.config import in_language, load_config, refusal
from yudo.course.jobs import Job
from yudo.course.results_plan import ResultsPlan
from yudo.errors import YudoError, did_you_mean
from yudo.publishing.labels import load_labels
from yudo.publishing.source import Source, read_source
from yudo.shipped import SHIPPED

REPORTS = Path("reports")
EDITIONS = ("student", "instructor")
_TEMPLATES = {"examples": "_example.qmd", "studies": "_study.qmd"}


@dataclass(frozen=True)
class Page:
    """`name` is its place in a language's folder, without the ending."""

    name: str
    job: Job
    number: int | None
    has_solutions: bool
    instructor_only: bool

    @property
    def part(self) -> str:
        return "extras" if "/" in self.name else "chapters"


class Plan:
    def __init__(self) -> None:
        self.config = config = load_config()
        for index, language in enumerate(config["languages"]):
            if not (REPORTS / language).is_dir():
                raise refusal(["languages", index], f"the language {language} needs a folder {REPORTS / language}.")
        self.labels = {language: load_labels(language) for language in config["languages"]}
        self.results = ResultsPlan(config, {language: labels["figures"] for language, labels in self.labels.items()})
        self.chapters = {language: self._read_chapters(language) for language in config["languages"]}
        self.publish = self._publish()
        self.jobs: dict[str, dict[str, Job]] = defaultdict(dict)
        self._register(self.publish)

    def _register(self, job: Job) -> None:
        if job.id not in self.jobs[job.step]:
            self.jobs[job.step][job.id] = job
            job.write()
            for earlier in job.upstream:
                self._register(earlier)

    def inputs(self, step: str, job_id: str) -> list[str]:
        job = self.jobs[step][job_id]
        # Snakemake would take a brace for a wildcard. Such a file still counts, through its hash.
        sources = [path for path in job.sources if "{" not in path]
        return [*sources, *(earlier.output for earlier in job.upstream)]

    @property
    def markers(self) -> dict[str, str]:
        """Each edition's folder holds one, which lists its files."""
        return {"student": self.publish.output, "instructor": self.publish.output.replace("/site/", "/instructor/")}

    def _read_chapters(self, language: str) -> dict[str, Source]:
        paths = {name: REPORTS / language / f"{name}.qmd" for name in self.config["chapters"]}
        return {name: read_source(path) for name, path in paths.items() if path.is_file()}

    def _numbers(self) -> dict[str, int]:
        """The same in every language, also when a chapter exists in only one."""
        numbers: dict[str, int] = {}
        for index, name in enumerate(self.config["chapters"]):
            sources = [chapters[name] for chapters in self.chapters.values() if name in chapters]
            # A chapter in a language that is switched off is left out, but is no misspelling.
            if not sources and not any(REPORTS.glob(f"*/{name}.qmd")):
                known = [path.stem for language in self.chapters for path in (REPORTS / language).glob("[!_]*.qmd")]
                raise refusal(
                    ["chapters", index],
                    f"there is no chapter {name}.qmd in {REPORTS}/<language>. {did_you_mean(name, known)}",
                )
            if sources and sources[0].front.get("numbered", True):
                numbers[name] = len(numbers) + 1
        return numbers

    def _pages(self, language: str, numbers: dict[str, int]) -> list[Page]:
        pages = [
            Page(name, self._execute(language, name, source, None), numbers.get(name), source.has_solutions, False)
            for name, source in self.chapters[language].items()
        ]
        for kind, template in _TEMPLATES.items():
            folders = (REPORTS / language, SHIPPED / REPORTS / language, SHIPPED / REPORTS / "en")
            source = read_source(next(folder / template for folder in folders if (folder / template).is_file()))
            for short, entry in self.config[kind].items():
                name = f"{kind}/{short}"
                job = self._execute(language, name, source, name)
                pages.append(Page(name, job, None, source.has_solutions, entry.get("instructor_only", False)))
        return pages

    def _execute(self, language: str, name: str, source: Source, subject: str | None) -> Job:
        uses = [*([subject] if subject else []), *source.uses]
        files = [path for path in uses if path.startswith("data/")]
        used = [result for result in uses if result not in files]
        for wanted in uses:
            if wanted not in self.results.names and not (wanted in files and Path(wanted).is_file()):
                hint = did_you_mean(wanted, self.results.names)
                raise YudoError(f"{source.place_of(wanted)}: the course has no '{wanted}'. {hint}")
        # Students are not told even the name of a file that only solutions may draw on.
        public = [
            result for result in used if result == subject or not self.results.entry(result).get("instructor_only")
        ]
        settings = {
            "language": language,
            "path": str(source.path),
            "subject": subject,
            "results": {result: self._as_used(result, language) for result in used},
            "files": files,
            "labels": self.labels[language]["text"],
            "provenance": {
                "with-solutions": self._provenance(files, used),
                "without-solutions": self._provenance(files, public),
            },
        }
        upstream = tuple(job for result in used for job in (self.results.result(result), self.results.figures(result)))
        sources = self.results.sources([*source.files, *files])
        return Job("execute", f"{language}/{name}", settings, sources, upstream, toolchain.code("pages"))

    def _provenance(self, files: list[str], used: list[str]) -> dict[str, Any]:
        data = self.results.sources(files)
        for result in used:
            data |= self.results.data_behind(result)
        seeds = sorted({(self.config | self.results.entry(result))["seed"] for result in used})
        return {"data": data, "seed": seeds, "versions": toolchain.versions()}

    def _as_used(self, result: str, language: str) -> dict[str, Any]:
        entry = self.results.entry(result)
        about = {key: in_language(entry.get(key, ""), language) for key in ("title", "description", "source")}
        about["title"] = about["title"] or result.partition("/")[2].replace("_", " ")
        return {
            "file": self.results.result(result).output,
            "figures": f"{self.results.figures(result).output}/{language}",
            "instructor_only": entry.get("instructor_only", False),
            "about": about,
        }

    def _typeset(self, language: str, edition: str, part: str, pages: list[Page]) -> Job:
        config, theme = self.config, self.theme("style.typ")
        settings = {
            "language": language,
            "edition": edition,
            "course": part == "chapters",
            "title": in_language(config["title"], language),
            "author": in_language(config["author"], language),
            "paper": config["paper"],
            "labels": self.labels[language]["page"],
            "theme": str(theme),
            "renderer": [toolchain.own_code("pages"), toolchain.quarto_version()],
            "pages": [
                {
                    "name": page.name,
                    "notebook": page.job.output,
                    "number": page.number,
                    "solutions": edition == "instructor" or page.name in config["release_solutions"],
                }
                for page in pages
            ],
        }
        upstream = tuple(page.job for page in pages)
        return Job("typeset", f"{language}/{edition}-{part}", settings, self.results.sources([theme]), upstream, "")

    @staticmethod
    def theme(name: str) -> Path:
        own = REPORTS / "theme" / name
        return own if own.is_file() else SHIPPED / own

    def _publish(self) -> Job:
        config, numbers = self.config, self._numbers()
        typeset: list[Job] = []
        languages, authoring = {}, {}
        for language in config["languages"]:
            pages = self._pages(language, numbers)
            groups: dict[tuple[str, str], list[Page]] = defaultdict(list)
            for page in pages:
                if not page.instructor_only:
                    groups["student", page.part].append(page)
                # Any other page is the same in both editions, and is typeset once.
                if page.part == "chapters" or page.has_solutions or page.instructor_only:
                    groups["instructor", page.part].append(page)
            jobs = {group: self._typeset(language, *group, members) for group, members in groups.items()}
            typeset += jobs.values()
            languages[language] = {
                **{key: in_language(config[key], language) for key in ("title", "description", "author")},
                "labels": self.labels[language]["page"],
                "explorer_words": self.labels[language]["figures"] | self.labels[language]["explorers"],
                "order": [page.name for page in pages],
                **{edition: [job.output for group, job in jobs.items() if group[0] == edition] for edition in EDITIONS},
            }
            used = {name: use for page in pages for name, use in page.job.settings["results"].items()}
            authoring[language] = {"language": language, "results": used, "labels": self.labels[language]["text"]}
        downloads = {
            f"examples/{name}": entry["data"] for name, entry in config["examples"].items() if entry.get("download")
        }
        style = self.theme("style.css")
        settings = {"languages": languages, "downloads": downloads, "style": str(style), "authoring": authoring}
        sources = self.results.sources([style, *downloads.values()])
        return Job("publish", "course", settings, sources, tuple(typeset), toolchain.code("pages"))

import io
import re
import shutil
from zipfile import ZipFile

from harness.sites import ROOT, fetch, page_once_it_holds, serving, write_files


def test_each_save_updates_figure_checks_and_bundle_together(tmp_path):
    folder = shutil.copytree(ROOT / "examples/parabola", tmp_path / "cours")

    def save(name, old, new):
        file = folder / name
        file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))

    with serving(folder) as url:
        save("my_course/__init__.py", "x**2", "x**3")
        page = page_once_it_holds(url, "docs/index.md:3: written 2, computed 4")
        assert "frames/" not in page
        assert '<output name="y" aria-live="off">4</output>' in page
        with ZipFile(
            io.BytesIO(fetch(url + "assets/lesson/" + re.search(r"lesson_core\.\w+\.zip", page)[0]))
        ) as z:
            assert b"x**3" in z.read("my_course/__init__.py")

        save("my_course/__init__.py", "x**3", "x***4")
        page_once_it_holds(url, "my_course/__init__.py:7: SyntaxError")
        save("my_course/__init__.py", "x***4", "x**4")
        page_once_it_holds(url, "computed 8")
        save("docs/index.md", "= 2$<!--= height(0.5, 2) -->.", "= 8$<!--= height(0.5, 2) --> enfin.")
        assert "lesson-problems" not in page_once_it_holds(url, "enfin")

        write_files(folder, {"autre/__init__.py": "G = 1"})
        save("docs/index.md", "enfin", "et 0<!--= G -->")
        page_once_it_holds(url, "unknown name")
        save("mkdocs.yml", "my_course", "my_course, autre")
        page_once_it_holds(url, "computed 1")
        save("autre/__init__.py", "1", "2")
        page_once_it_holds(url, "computed 2")

    log = (folder / "serve.log").read_text(encoding="utf-8")
    assert log.count("Detected file changes") == 7
    assert "Traceback" not in log

"""Opens HTML reports in Chromium, and uses them as a reader would."""
import shutil
import subprocess
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

MARKUP = '</script><!--<img src=x onerror="document.title=1">&amp;'


def open_report(folder, status):
    run = subprocess.run(["cl-lint", "--format=html", "--output=report.html", "--quiet", folder],
                         stdout=subprocess.DEVNULL)
    assert run.returncode == status, run.returncode
    browser.get(Path("report.html").resolve().as_uri())


def find(selector):
    return browser.find_elements(By.CSS_SELECTOR, selector)


def texts(selector):
    return browser.execute_script(
        "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector)


def click(selector, text=""):
    next(each for each in find(selector) if text in each.get_attribute("textContent")).click()


def await_steps():
    WebDriverWait(browser, 30).until(lambda _: find(".finding[open] ol"))


def expect(found, wanted):
    assert found == wanted, f"{found!r} is not {wanted!r}"


def lanes(selector):
    """For each lane of the drawing, the columns that match."""
    return browser.execute_script(
        """return [...document.querySelectorAll('.owners tr')].slice(1).map(row =>
             [...row.querySelectorAll('td')].map(c => c.matches(arguments[0]) ? '#' : '.').join(''))
        """, selector)


def filters():
    expect(texts("#shown"), ["1 to 3 of 3"])
    click("#checks button", "opencl-use-after-unmap")
    expect(texts("#shown"), ["1 to 1 of 1"])
    expect(texts("#files span"), ["project/blur.c"])
    click("#checks button", "opencl-use-after-unmap")
    click("#files button", "lost.c")
    expect(texts("#checks span"), ["cl-lint-unchecked-code"])
    click("#clear")
    Select(find("#category")[0]).select_by_visible_text("resource")
    expect(texts("#checks span"), ["opencl-leak"])
    find("#search")[0].send_keys("PIXELS")
    expect(texts("#shown"), ["No finding matches."])
    Select(find("#category")[0]).select_by_value("")
    expect(texts("#shown"), ["1 to 1 of 1"])


def steps_and_owners():
    await_steps()
    expect(texts("ol .place"), [f"project/blur.c:{line}" for line in (4, 6, 8)])
    expect(texts("li.fault mark"), ["pixels[0]"])
    expect(lanes(".owns"), [".........", ".###.....", "....#####"])
    expect(lanes(".fault"), [".......#.", ".........", "........."])


def text_stays_text():
    assert MARKUP in texts("li.fault pre")[0]
    click("#clear")
    click("#files button", "<img src=x>.c")
    await_steps()
    assert "caf\ufffd" in texts("li.fault pre")[0]
    expect(find("img, .owners"), [])
    expect(len(find("script")), 2)


def gaps():
    click("#gaps summary", "Headers not found")
    WebDriverWait(browser, 30).until(lambda _: texts("#gaps li .place") == ["absent.h"])
    assert "Files partly analysed (1)" in texts("#gaps summary")


def narrow_window():
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                            {"width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": False})
    click("#clear")
    await_steps()
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 360


def nothing_checked():
    open_report("plain", 0)
    expect(texts("#gaps summary"), ["No OpenCL call was checked (1)"])


def many_findings():
    Path("many").mkdir()
    Path("many/many.c").write_text("#include <CL/cl.h>\n" + "".join(
        f"void f{n}(cl_mem m) {{ clReleaseMemObject(m); clReleaseKernel((cl_kernel)m); }}\n"
        for n in range(120)))
    open_report("many", 1)
    expect(len(find(".finding")), 50)
    click("#next")
    expect(texts("#shown")[0].split()[:3], ["51", "to", "100"])
    find("#search")[0].send_keys("f119")
    assert all("in f119" in text for text in texts(".about")) and find(".about")


Path("project/<img src=x>.c").write_bytes(
    b"#include <CL/cl.h>\nvoid forget(cl_context c) { /* caf\xe9 */\n"
    b"  cl_mem b = clCreateBuffer(c, CL_MEM_READ_WRITE, 4, 0, 0);\n}")
options = webdriver.ChromeOptions()
for flag in ("--headless", "--no-sandbox", "--disable-dev-shm-usage",
             "--disable-background-networking", "--window-size=1200,900"):
    options.add_argument(flag)
options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as browser:
    open_report("project", 1)
    for test in (filters, steps_and_owners, text_stays_text, gaps, narrow_window, nothing_checked,
                 many_findings):
        test()
    # A script's error is logged, and so is anything that the page tries to load.
    expect(browser.get_log("browser"), [])

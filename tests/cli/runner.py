"""Runs the steps of action.yml as GitHub's runner does, with folders for its cache and uploads."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import yaml

from support import PATIENCE, ROOT

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
TOKEN = re.compile(r"\s*('[^']*'|always\(\)|[a-z][\w.-]*|==|!=|&&|\|\||[()])")
OPERATORS = {"&&": "and", "||": "or", "always()": "True"}


def evaluate(expression, context):
    """What is not set is empty, as on GitHub. Syntax that action.yml does not use is refused."""
    if TOKEN.sub("", expression).strip():
        raise ValueError(f"cannot read {expression}")
    words = [OPERATORS.get(word) or (repr(context.get(word, "")) if word[0].isalpha() else word)
             for word in TOKEN.findall(expression)]
    return eval(" ".join(words))


def expand(text, context):
    return re.sub(r"\$\{\{(.*?)\}\}", lambda found: evaluate(found[1], context), text)


class Job:
    """One run of the action, on a machine of which only `cache` outlives it."""

    def __init__(self, workspace, env, cache, inputs, github):
        self.workspace, self.cache = workspace, cache
        temp = workspace.parent / "runner temp"
        shutil.rmtree(temp, ignore_errors=True)
        temp.mkdir()
        self.files = Path(tempfile.mkdtemp(dir=temp))
        self.env = {"GITHUB_ACTION_PATH": str(ROOT), "RUNNER_OS": "Linux", "RUNNER_TEMP": str(temp),
                    "GITHUB_STEP_SUMMARY": str(self.files / "summary"), "GITHUB_RUN_ATTEMPT": "1",
                    "GITHUB_PATH": str(self.files / "path"), **env}
        assert set(inputs) <= set(ACTION["inputs"]), inputs
        self.context = {f"inputs.{name}": inputs.get(name, declared.get("default", ""))
                        for name, declared in ACTION["inputs"].items()}
        self.context.update({f"github.{name}": value for name, value in github.items()})
        self.passed, self.log, self.uploads = True, "", []
        self.may_upload = True
        self.while_sweeping = None

    def run(self):
        for step in ACTION["runs"]["steps"]:
            condition = step.get("if", "'yes'")
            if (self.passed or "always()" in condition) and evaluate(condition, self.context):
                passed = self.shell(step) if "run" in step else self.use(step)
                self.passed &= passed or step.get("continue-on-error", False)
        self.outputs = {name: expand(output["value"], self.context)
                        for name, output in ACTION["outputs"].items()}
        summary = self.files / "summary"
        self.summary = summary.read_text() if summary.exists() else ""
        return self

    def expanded(self, table):
        return {name: expand(value, self.context) for name, value in table.items()}

    def shell(self, step):
        script, outputs = self.files / "step.sh", self.files / "outputs"
        script.write_text(expand(step["run"], self.context))
        outputs.write_text("")
        env = dict(self.env, GITHUB_OUTPUT=str(outputs), **self.expanded(step["env"]))
        with subprocess.Popen(["bash", "--noprofile", "--norc", "-eo", "pipefail", script], env=env,
                              cwd=self.workspace, text=True, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
            try:
                if step["id"] == "sweep" and self.while_sweeping:
                    self.while_sweeping(process)
                self.log += process.communicate(timeout=PATIENCE)[0]
            finally:
                process.terminate()
        for line in outputs.read_text().splitlines():
            name, value = line.split("=", 1)
            self.context[f"steps.{step['id']}.outputs.{name}"] = value
        return process.returncode == 0

    def use(self, step):
        action = {"actions/cache/restore": self.restore, "actions/cache/save": self.save,
                  "github/codeql-action/upload-sarif": self.upload}[step["uses"].split("@")[0]]
        return action(self.expanded(step["with"]))

    def restore(self, given):
        for (key, path), kept in reversed(self.cache.items()):
            if path == given["path"] and key.startswith((given["key"], given["restore-keys"])):
                subprocess.run(["tar", "-xPf", kept], check=True)
                break
        return True

    def save(self, given):
        if not Path(given["path"]).exists():
            return True  # GitHub only warns.
        kept = self.workspace.parent / f"cache-{len(self.cache)}.tar"
        subprocess.run(["tar", "-cPf", kept, given["path"]], check=True)
        self.cache.setdefault((given["key"], given["path"]), kept)
        return True

    def upload(self, given):
        if self.may_upload:
            self.uploads.append((given["category"], Path(given["sarif_file"]).read_text()))
        return self.may_upload

"""nginx on loopback, with the configuration that the docs give."""

import shutil

from benchmarks.harness import ROOT, free_port, running
from tests.browser.conftest import require


def in_front_of(upstream_port, folder):
    """The proxy, for a `with` block."""
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    require("nginx", nginx, "`sudo apt-get install nginx-light`")
    port = free_port()
    location = (ROOT / "docs/nginx.conf").read_text().replace("8501", str(upstream_port))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    config = folder / "nginx.conf"
    config.write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log off; {scratch}\n"
        f"server {{ listen 127.0.0.1:{port}; server_name dice.example;\n{location} }} }}"
    )
    return running([nginx, "-e", "stderr", "-c", str(config)], port)

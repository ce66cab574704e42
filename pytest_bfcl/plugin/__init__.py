"""The only code that knows pytest."""

import pytest_bfcl.plugin.unrewritten  # noqa: F401

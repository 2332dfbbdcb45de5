"""The guests that `neighbours` sends to a hall."""

import warnings

warnings.filterwarnings("ignore", module="asyncssh")  # it names ciphers that are on their way out

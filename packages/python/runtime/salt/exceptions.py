def get_error_message(error):
    return error.args[0] if error.args else ""


class SaltException(Exception):
    def __init__(self, message=""):
        self.message = self.strerror = message.decode() if isinstance(message, bytes) else str(message)
        super().__init__(self.message)

    def pack(self):
        return {"message": str(self), "args": self.args}


class CommandExecutionError(SaltException):
    def __init__(self, message="", info=None):
        self.error, self.info = str(message), info
        self.strerror_without_changes = self._with(
            {key: info[key] for key in info if key != "changes"} if isinstance(info, dict) else info
        )
        super().__init__(self._with(info))

    def _with(self, info):
        if not info:
            return self.error
        from salt.output import nested

        stop = "" if self.error.endswith((".", "!", "?")) else "."
        return "{}{} Details:\n\n{}".format(self.error, stop, nested.output(info))


class SaltInvocationError(SaltException, TypeError):
    pass


class SaltRenderError(SaltException):
    def __init__(self, message, line_num=None, buf="", marker="", trace=None):
        self.error, self.line_num, self.buffer, self.context = message, line_num, buf, ""
        super().__init__("{}; line {}".format(message, line_num) if line_num and buf else message)


class FileLockError(SaltException):
    def __init__(self, message, time_start=None):
        self.time_start = time_start
        super().__init__(message)


class SaltSystemExit(SystemExit):
    def __init__(self, code=0, msg=None):
        self.message = msg
        super().__init__(code)


class AuthenticationError(SaltException):
    pass


class AuthorizationError(SaltException):
    pass


class CommandNotFoundError(SaltException):
    pass


class EauthAuthenticationError(SaltException):
    pass


class FileserverConfigError(SaltException):
    pass


class LoaderError(SaltException):
    pass


class MinionError(SaltException):
    pass


class NotImplemented(SaltException):
    pass


class PkgParseError(SaltException):
    pass


class SaltCacheError(SaltException):
    pass


class SaltClientError(SaltException):
    pass


class SaltClientTimeout(SaltException):
    pass


class SaltConfigurationError(SaltException):
    pass


class SaltMasterError(SaltException):
    pass


class SaltReqTimeoutError(SaltException):
    pass


class SaltRunnerError(SaltException):
    pass


class SaltValidationError(SaltException):
    pass


class TemplateError(SaltException):
    pass


class TimedProcTimeoutError(SaltException):
    pass


class TimeoutError(SaltException):
    pass


class ArgumentValueError(CommandExecutionError):
    pass


class CheckError(CommandExecutionError):
    pass


class InvalidConfigError(CommandExecutionError):
    pass


class InvalidEntityError(CommandExecutionError):
    pass


class SaltCloudException(SaltException):
    pass


class SaltCloudConfigError(SaltCloudException):
    pass


class SaltCloudExecutionFailure(SaltCloudException):
    pass


class SaltCloudNotFound(SaltCloudException):
    pass

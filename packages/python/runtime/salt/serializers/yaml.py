from salt.exceptions import SaltException
from salt.serializers import DeserializationError, SerializationError
from salt.utils import yaml
from salt_ts.functions import call_built_in

available = True


def serialize(obj, **options):
    try:
        return call_built_in("slsutil.serialize", "yaml", obj, **options)
    except SaltException as error:
        raise SerializationError(error) from error


def deserialize(stream_or_string):
    try:
        return yaml.safe_load(stream_or_string)
    except yaml.YAMLError as error:
        raise DeserializationError(error) from error

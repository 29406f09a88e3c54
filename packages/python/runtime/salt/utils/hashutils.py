import base64
import hashlib
import hmac

from salt.utils.stringutils import to_bytes


def _text_if_possible(data):
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data


def base64_b64encode(instr):
    return base64.b64encode(to_bytes(instr)).decode()


def base64_b64decode(instr):
    return _text_if_possible(base64.b64decode(to_bytes(instr)))


def base64_encodestring(instr):
    return base64.encodebytes(to_bytes(instr)).decode()


base64_decodestring = base64_b64decode


def md5_digest(instr):
    return hashlib.md5(to_bytes(instr)).hexdigest()


def sha1_digest(instr):
    return hashlib.sha1(to_bytes(instr)).hexdigest()


def sha256_digest(instr):
    return hashlib.sha256(to_bytes(instr)).hexdigest()


def sha512_digest(instr):
    return hashlib.sha512(to_bytes(instr)).hexdigest()


def hmac_compute(string, shared_secret):
    return hmac.new(to_bytes(shared_secret), to_bytes(string), "sha256").hexdigest()


def get_hash(path, form="sha256", chunk_size=65536):
    digest = hashlib.new(form)
    with open(path, "rb") as handle:
        for chunk in iter(lambda: handle.read(chunk_size), b""):
            digest.update(chunk)
    return digest.hexdigest()

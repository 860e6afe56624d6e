#include "coordinator/api/access/tls.h"

#include <memory>

#include <openssl/err.h>
#include <openssl/ssl.h>

#include "engine/base/input_error.h"

namespace spar {
namespace {

template <auto Free>
struct Freeing {
  void operator()(auto* object) const { Free(object); }
};

template <class Object, auto Free>
using Owned = std::unique_ptr<Object, Freeing<Free>>;

Owned<BIO, BIO_free> reader_of(const std::string& pem) {
  return Owned<BIO, BIO_free>(BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())));
}

// Otherwise OpenSSL asks at the terminal.
int no_password(char* /*buffer*/, int /*size*/, int /*is_writing*/, void* /*data*/) { return 0; }

}  // namespace

void use_identity(SSL_CTX& context, const TlsIdentity& identity) {
  const auto chain = reader_of(identity.certificate);
  const auto next = [&] {
    return Owned<X509, X509_free>(PEM_read_bio_X509(chain.get(), nullptr, no_password, nullptr));
  };
  if (const auto own = next(); !own || SSL_CTX_use_certificate(&context, own.get()) != 1)
    throw InputError("--tls-cert holds no usable certificate in PEM");
  while (const auto issuer = next()) SSL_CTX_add1_chain_cert(&context, issuer.get());
  ERR_clear_error();

  const Owned<EVP_PKEY, EVP_PKEY_free> key(
      PEM_read_bio_PrivateKey(reader_of(identity.key).get(), nullptr, no_password, nullptr));
  if (!key) throw InputError("--tls-key holds no private key in PEM without a password");
  if (SSL_CTX_use_PrivateKey(&context, key.get()) != 1 || SSL_CTX_check_private_key(&context) != 1)
    throw InputError("--tls-key is not the key of --tls-cert");
}

void check_identity(const TlsIdentity& identity) {
  const Owned<SSL_CTX, SSL_CTX_free> context(SSL_CTX_new(TLS_server_method()));
  use_identity(*context, identity);
}

}  // namespace spar

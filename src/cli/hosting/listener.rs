//! Opens the host's port.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener};

use anyhow::{Result, anyhow};
use socket2::{Domain, Socket, Type};

use crate::cli::exit::ExitError;

/// After a restart, every device connects at once.
const BACKLOG: i32 = 4096;

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() && address.ip().is_unspecified() {
        // By default Windows would refuse IPv4 here, although the link has an IPv4 address.
        socket.set_only_v6(false)?;
    }
    // This lets a restarted host have its port at once. On Windows it would let two hosts share one.
    socket.set_reuse_address(cfg!(unix))?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    Ok(socket.into())
}

pub fn listen(address: SocketAddr) -> Result<TcpListener> {
    bind(address).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            let port = address.port();
            anyhow!("port {port} is in use: stop that program, or name another with --listen")
        }
        _ => ExitError::Usage(format!("cannot listen on {address}: {error}")).into(),
    })
}
